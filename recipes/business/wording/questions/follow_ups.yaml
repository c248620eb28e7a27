- kind: follow_up
  weight: 2.5
  subject: event
  statistics: &statistics [count, count, total, total, sum, average, distinct, documents, metric]
  filters: &filters ["", "", value, value, name, parent, flag]
  previous: &total
    sql: select {stat.sql}{scale} from {table}{where}
    wordings: |
      What was the {stat} {when}{unit}?
      {stat}[| {when}]{unit}
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: |
    [Split|Now split|Can you split] [it|this|that] by {dim}
    [And|Same thing|Same, but|Now] [by|per] {dim}[|?]
    How does that [look|divide up] by {dim}?
    Give me a breakdown by {dim}.
- kind: follow_up
  weight: 2
  subject: event
  statistics: *statistics
  filters: *filters
  previous: &period_total
    sql: select {stat.sql}{scale} from {table}{where}
    wordings: "[What was the |Show the |]{stat} {when}{unit}"
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: |
    [And|What about|How about] {other_when}?
    [Same|Same again|Now] {other_when}
    What was it {other_when}?
- kind: follow_up
  weight: 0.5
  subject: event
  filters: *filters
  previous: *period_total
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: "{no_period}[And over all time?|Now without the date filter.|What about for all dates?]"
- kind: follow_up
  weight: 1.5
  subject: event
  filters: [value, value, name, value number]
  previous: *total
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: |
    [And for|What about|How about] {other_value}?
    [Same for {other_value}|Now {other_value} instead]
- kind: follow_up
  weight: 1.5
  subject: event
  filters: ["", "", value]
  previous: &breakdown
    sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
    wordings: "[Show the |]{stat} [by|per] {dim}[| {when}]"
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: |
    [Only|Just|Now only] [for |]{fewer_rows}[|, please]
    [Restrict|Limit|Narrow] [it|that] to {fewer_rows}.
- kind: follow_up
  subject: event
  filters: ["", "", value]
  counts: [2, 3, 3, 5]
  previous: *breakdown
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1 order by 2 desc limit {n.sql}
  wordings: "[Just|Only|Keep only|Show only] the [top {n}|{n} highest]"
- kind: follow_up
  weight: 0.8
  subject: event
  filters: ["", "", value]
  previous: *breakdown
  sql: select {category.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: "[By|Do it by|Group by] {category} instead[|.]"
- kind: follow_up
  subject: event
  periods: year
  grains: [month, month, quarter]
  statistics: *statistics
  filters: *filters
  previous: *total
  sql: select period({date}, '{grain}'), {stat.sql}{scale} from {table}{where} group by 1 order by 1
  wordings: |
    [Show that|And|Now] [by|per] {grain}
    Can I [see|get] that {grain} by {grain}?
- kind: follow_up
  weight: 0.7
  previous:
    sql: select {category.sql} from {table}{where} group by 1 order by {stat.sql} desc limit 1
    wordings: Which {category} has the highest {stat}?
  sql: select {category.sql} from {table}{where} group by 1 order by {stat.sql} limit 1
  wordings: "[And the lowest?|Which has the lowest?|What about the bottom one?]"
- kind: follow_up
  subject: named
  filters: [value, number, flag, parent, value number]
  previous: &count
    sql: select count(*) from {table}{where}
    wordings: How many {rows} [are there|do we have]?
  sql: select {label} from {table}{where}
  wordings: "[List them.|Which ones?|Name them.|Show me their names.]"
- kind: follow_up
  weight: 0.8
  filters: [value, period, name, value period]
  previous: *count
  sql: select avg({number.sql}){scale} from {table}{where}
  wordings: "[What is|And] their average {number}{unit}?"
- kind: follow_up
  weight: 0.5
  previous:
    sql: select {dim.sql}, count(*) from {table} group by 1
    wordings: Number of {nouns} by {dim}
  sql: select avg({number.sql}){scale} from {table}{where}
  wordings: "[New question:|Something else:|Separately,] what is the overall average {number} of {rows}?"
