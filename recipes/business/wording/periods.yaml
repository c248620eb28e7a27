# Each key is an argument of in_period(). `long` periods span several months, and `unit` periods are one calendar unit.
month_names: [January, February, March, April, May, June, July, August, September, October, November, December]
ordinals: [first, second, third, fourth]
periods:
  last month: {weight: 4, tags: [unit, short], near_miss: this month, wordings: "[last month|last month|last month|in the previous month|during the previous calendar month]"}
  this month: {weight: 2, tags: [short], near_miss: last month, wordings: "[this month|this month|in the current month]"}
  last week: {weight: 1.5, tags: [], near_miss: last 7 days, wordings: "[last week|last week|in the previous week]"}
  this week: {tags: [], near_miss: last week, wordings: this week}
  yesterday: {tags: [], near_miss: today, wordings: yesterday}
  today: {weight: 0.4, tags: [], near_miss: yesterday, wordings: today}
  last quarter: {weight: 3, tags: [unit], near_miss: this quarter, wordings: "[last quarter|last quarter|in the previous quarter]"}
  this quarter: {weight: 1.5, tags: [], near_miss: last quarter, wordings: "[this quarter|this quarter|in the current quarter]"}
  last year: {weight: 3, tags: [long, unit, year], near_miss: this year, wordings: "[last year|last year|last year|in the previous calendar year]"}
  this year: {weight: 2.5, tags: [long], near_miss: last year, wordings: "[this year|this year|in the current year]"}
  ytd: {weight: 2, tags: [long], near_miss: last year, wordings: "[so far this year|year to date|since the start of the year|YTD]"}
  mtd: {weight: 0.7, tags: [], near_miss: last month, wordings: "[so far this month|month to date|since the start of the month]"}
  qtd: {weight: 0.5, tags: [], near_miss: last quarter, wordings: "[so far this quarter|quarter to date]"}
  ytd last year: {weight: 0.3, tags: [], near_miss: last year, wordings: "[last year up to the same date|by this point last year, counting from January]"}
  "last {day_count} days": {weight: 3, tags: [short], near_miss: this month, wordings: "[in|over|during] the [last|past] {day_count} days"}
  "last {count} months": {weight: 1.5, tags: [long], near_miss: "past {count} months", wordings: "[in|over] the last {count} [|full |complete ]months"}
  "past {count} months": {tags: [long], near_miss: "last {count} months", wordings: "[in|over] the past {count} months"}
  "last {count} weeks": {weight: 0.6, tags: [short], near_miss: last week, wordings: "[in|over] the last {count} [|full ]weeks"}
  "{count} months ago": {weight: 0.3, tags: [], near_miss: last month, wordings: "in the calendar month {count} months ago"}
  2 years ago: {weight: 0.3, tags: [long, year], near_miss: last year, wordings: "[in |]the year before last"}
  "{month_key}": {tags: [short], near_miss: "{previous_year}-{month_number}", wordings: "in {month}"}
  "{month_key} last year": {weight: 0.6, tags: [unit], near_miss: "{month_key} this year", wordings: "in {month} [|of ]last year"}
  "{year}": {weight: 7, tags: [long, unit, year], near_miss: "{previous_year}", wordings: "[in|in|in|during] {year}"}
  "{year}-{month_number}": {weight: 5, tags: [unit, short], near_miss: "{previous_year}-{month_number}", wordings: "[in|in|during] [{month}|{month}|{month}|{month:.3}] {year}"}
  "{year}-Q{quarter}": {weight: 3, tags: [unit], near_miss: "{year}", wordings: "in [Q{quarter} {year}|Q{quarter} {year}|Q{quarter} of {year}|the {quarter_ordinal} quarter of {year}]"}
  "{year}-H{half}": {tags: [long], near_miss: "{year}", wordings: "in [H{half} {year}|the {half_ordinal} half of {year}|the {half_ordinal} half of {year}]"}
  "{start}": {tags: [], near_miss: "{year}-{month_number}", wordings: "on [{start}|{start.day} {month} {year}|{month} {start.day}, {year}]"}
  "{start}..{end}":
    weight: 2
    tags: []
    near_miss: "{start}.."
    wordings: |
      [between {start} and {end}|from {start} to {end}]
      from {month} {start.day}, {year} through {end_month} {end.day}, {end.year}
      between {start.day} {month} {year} and {end.day} {end_month} {end.year}[| inclusive]
  "{year}-{month_number}-{first_day:02}..{year}-{month_number}-{last_day:02}":
    tags: [short]
    near_miss: "{year}-{month_number}"
    wordings: "[from {first_day} to {last_day} {month} {year}|from {month} {first_day} to {last_day}, {year}|between {first_day} and {last_day} {month} {year}]"
  "{year}-{month_number}..": {weight: 1.5, tags: [long], near_miss: "{year}-{month_number}", wordings: "[since {month} {year}|since the start of {month} {year}|from {month} {year} onwards]"}
  "{year}..": {weight: 0.7, tags: [long], near_miss: "{previous_year}", wordings: "[since the beginning of {year}|in {year} or later]"}
  "..{previous_year}": {weight: 0.8, tags: [long], near_miss: "..{year}", wordings: "[before {year}|prior to {year}|up to the end of {previous_year}]"}
  "{previous_year}..{year}": {weight: 0.5, tags: [long], near_miss: "{year}", wordings: "[from {previous_year} through {year}|over the years {previous_year} to {year}]"}
