- kind: time_series
  weight: 4
  subject: event
  statistics: [count, count, sum, total, total, average, metric, documents]
  sql: select period({date}, '{grain}'), {stat.sql}{scale} from {table}{where} group by 1 order by 1
  wordings: |
    [Show|Give me|Plot|Chart] the {stat} [by|per|for each] {grain}{unit}.
    What is the {stat} [per|in each] {grain}{unit}?
    How has the {stat} [changed|developed|trended] {grain} by {grain}?
    {grainly} [trend|breakdown] of the {stat}{unit}
- kind: time_series
  weight: 2
  subject: event
  periods: long
  grains: [month, month, month, quarter, week]
  sql: select period({date}, '{grain}'), {stat.sql}{scale} from {table}{where} group by 1 order by 1
  wordings: |
    [Show|Give me|What was] the {stat} [by|per] {grain} {when}{unit}
    {stat} {when}, {grain} by {grain}
- kind: time_series
  subject: event
  periods: short
  grains: [day, day, week]
  sql: select period({date}, '{grain}'), count(*) from {table}{where} group by 1 order by 1
  wordings: |
    How many {rows} were {verb} [each|per] {grain} {when}?
    {grainly} [number|count] of {rows} {when}
- kind: time_series
  weight: 0.8
  subject: event
  filters: [""]
  grains: [quarter, year]
  sql: select period({date}, '{grain}'), {category.sql}, {stat.sql}{scale} from {table}{where} group by 1, 2 order by 1
  wordings: "[Show the |]{stat} by {grain} and {category}"
- kind: time_series
  weight: 1.5
  subject: event
  periods: year
  grains: [month, month, quarter]
  sql: select period({date}, '{grain}') from {table}{where} group by 1 order by {stat.sql} desc limit 1
  wordings: |
    Which {grain} [|{when} ]had the highest {stat}?
    In which {grain} did the {stat} peak?
- kind: share
  weight: 2
  statistics: [total, total, sum]
  filters: ["", "", "", period, value]
  sql: select {dim.sql}, share({stat.sql}) from {table}{where} group by 1
  reference: select {dim.sql}, {stat.sql} / sum({stat.sql}) over () from {table}{where} group by 1
  wordings: |
    What [share|fraction|proportion] of the {stat} does each {dim} account for?
    [Show the share|Share] of the {stat} by {dim}
- kind: share
  filters: ["", "", "", period, value]
  sql: select {dim.sql}, share(count(*)) from {table}{where} group by 1
  wordings: |
    What [share|fraction|proportion] of {rows} does each {dim} account for?
    [Show each {dim}'s share of {rows}|Share of {rows} by {dim}]
- kind: share
  statistics: [total, total, sum]
  filters: ["", "", "", period]
  sql: select {dim.sql}, 100 * share({stat.sql}) from {table}{where} group by 1
  wordings: |
    What percentage of the {stat} [comes from|is due to] each {dim}?
    {stat} by {dim}, as a [percentage|percent] of the whole
- kind: share
  weight: 2
  filters: ["", "", period]
  sql: select 100 * share({subset.sql}) from {table}{where}
  reference: select 100 * count_if({subset.sql}) / count(*) from {table}{where}
  wordings: |
    What [percentage|percent|%] of [all |]{rows} {predicate}?
    What [percentage|percent] of [the|our] {rows} {predicate}?
    {subset} as a percentage of all {rows}
- kind: share
  filters: [""]
  sql: select sum({amount.sql}) filter (where {subset.sql}) / sum({amount.sql}) from {table}{where}
  wordings: What [share|fraction|proportion] of [the|our] {total} [comes from|is down to] {subset}?
- kind: running_total
  weight: 2.5
  subject: event
  statistics: [count, total, total, sum]
  periods: long
  grains: [month, month, month, quarter]
  sql: select period({date}, '{grain}'), running({stat.sql}){scale} from {table}{where} group by 1
  reference: >-
    select bucket, sum(part) over (order by bucket){scale}
    from (select period({date}, '{grain}') as bucket, {stat.sql} as part from {table}{where} group by 1)
  wordings: |
    [Show the cumulative|Cumulative|Give me the cumulative] {stat} by {grain}[| {when}]
    {stat} by {grain}[| {when}], as a running total
    How did the {stat} [accumulate|build up] {grain} by {grain}[| {when}]?
- kind: growth
  weight: 2
  subject: event
  statistics: [count, total, total, metric]
  periods: year
  filters: ["", "", "", value]
  grains: [month, month, quarter]
  sql: select period({date}, '{grain}'), growth({stat.sql}) from {table}{where} group by 1
  wordings: |
    [Show the |]{grain}-over-{grain} growth [in|of] the {stat}[| {when}]
    For each {grain}[| {when}], what was the growth rate of the {stat} [over|against] the {grain} before?
- kind: growth
  subject: event
  statistics: [count, total, total]
  filters: ["", "", value]
  sql: select period({date}, 'year'), 100 * growth({stat.sql}) from {table}{where} group by 1
  wordings: |
    [Year-over-year|YoY|Annual] [growth|change] in the {stat}, in percent
    By what percentage did the {stat} change from each year to the next?
- kind: growth
  weight: 1.5
  subject: event
  statistics: [count, total, total]
  periods: unit
  filters: ["", "", value]
  sql: select 100 * growth({stat.sql}, 'year') from {table}{where}
  wordings: |
    By what percentage did the {stat} {when} [change|grow] compared with [a year earlier|the same period a year before]?
    {stat} {when}: [percent|%] change [year on year|vs a year earlier]
- kind: growth
  subject: event
  statistics: [count, total, total]
  periods: year
  filters: [""]
  sql: select {category.sql} from {table}{where} group by 1 order by growth({stat.sql}) desc limit 1
  wordings: Which {category} [grew fastest|had the highest growth rate] in {stat} {when}[|, compared with the year before]?
- kind: growth
  weight: 0.8
  subject: event
  statistics: [count, total, total]
  periods: unit
  filters: ["", value]
  sql: select {stat.sql}{scale}, previous({stat.sql}, 'year'){scale} from {table}{where}
  wordings: "[Show|Put] the {stat} {when} [next to|side by side with] the same period a year earlier."
- kind: top_per_group
  weight: 2
  subject: event
  filters: ["", "", "", period]
  counts: [2, 3, 3, 5]
  statistics: [count, total, total, sum]
  sql: select {category.sql}, {parent.sql}, {stat.sql}{scale} from {table}{where} group by 1, 2 order by 3 desc limit {n.sql} by 1
  reference: >-
    select g, p, v from (select {category.sql} as g, {parent.sql} as p, {stat.sql}{scale} as v from {table}{where} group by 1, 2)
    qualify rank() over (partition by g order by v desc) <= {n.sql}
  wordings: |
    [Top|Show the top] {n} {parent.plural} by {stat} [in|within|for] each {category}
    For each {category}, [which are|show|list] the top {n} {parent.plural} by {stat}
- kind: top_per_group
  subject: named
  filters: [""]
  sql: select {category.sql}, {label} from {table}{where} order by {number.sql} desc limit 1 by 1
  wordings: |
    Which {noun} has the highest {number} [in|for] each {category}?
    [Show the |Name the ]{highest} {noun} [per|for each] {category}.
