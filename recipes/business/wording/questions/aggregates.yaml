# templates.py defines the keys, and the *slots.py files the placeholders.
- kind: count
  weight: 4
  sql: select count(*) from {table}{where}
  wordings: |
    How many {rows} [are there|do we have]?
    How many {rows}?
    [Count|Count up] the {rows}.
    What[ is|'s] the [total |]number of {rows}?
    [Tell me|I need to know] [the number of {rows}|how many {rows} we have].
- kind: count
  weight: 4
  filters: ["", "", "", value, period, name]
  sql: select count(*) from {table}{where}
  wordings: "[How many|How many|How many of the|How many of our] {rows} {filter_predicate}?"
- kind: value_count
  weight: 3
  filters: [value, value, value, flag]
  sql: select count(*) from {table}{where}
  wordings: |
    How many {rows}[| are there| do we have| are on record]?
    [Number|Count] of {rows}
- kind: aggregate
  weight: 5
  statistics: [sum, total, total, average, average]
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: |
    What[ is|'s] the {stat}{unit}?
    [Give me|Show|Calculate|Work out|Find|I need] the {stat}{unit}.
    [Could|Can] you [get|give] me the {stat}{unit}?
- kind: aggregate
  sql: select sum({amount.sql}){scale} from {table}{where}
  wordings: |
    [Add up|Sum] the {amount} [of|across] [all |]{rows}{unit}.
    What does the {amount} of {rows} [come to|add up to]{unit}?
- kind: aggregate
  sql: select max({number.sql}){scale} from {table}{where}
  wordings: |
    What[ is|'s] the [highest|maximum] {number} [among|of|across] {rows}{unit}?
    [Max|Maximum|Highest] {number} [of|for] {rows}{unit}
- kind: aggregate
  weight: 0.7
  sql: select min({number.sql}){scale} from {table}{where}
  wordings: |
    What[ is|'s] the [lowest|minimum] {number} [among|of|across] {rows}{unit}?
    [Min|Minimum|Lowest] {number} [of|for] {rows}{unit}
- kind: aggregate
  weight: 0.5
  sql: select median({number.sql}){scale} from {table}{where}
  wordings: "[What is|Give me] the median {number} [of|for] {rows}{unit}"
- kind: aggregate
  weight: 0.6
  subject: event
  filters: [value, value, name, parent, flag]
  sql: select max({shown_date}) from {table}{where}
  wordings: |
    When was the [most recent|latest|last] {row} {verb}?
- kind: list
  weight: 3
  subject: named
  filters: [value, number, flag, parent, name, period, "null", values, negation, value number, flag value]
  sql: select {label} from {table}{where}
  wordings: |
    [List|Show|Name|Find|Give me|Show me] [the|all|all the] {rows}.
    Which {rows} [do we have|are there]?
    Which {nouns} {filter_predicate}?
    I'd like a list of {rows}.
    {who} are [the|our] {rows}?
- kind: list
  weight: 0.8
  sql: select distinct {category.sql} from {table}{where}
  filters: ["", "", name, parent]
  wordings: |
    [Which|What] {category.plural} [occur|appear] among {rows}?
    List the [different|distinct] {category.plural} of {rows}.
- kind: lookup
  weight: 2
  subject: named
  column_counts: [1, 1, 1, 2]
  sql: select {columns.sql} from {table}{where}
  wordings: |
    [Show|Give me|Look up|Tell me] the {columns} [of|for] {name}.
    {columns} [of|for] [|the {noun} ]{name}?
- kind: entity_count
  weight: 6
  subject: event
  filters: [value, period, period, value period, number, flag]
  sql: select count(distinct {parent.sql}) from {table}{where}
  wordings: |
    How many [different|distinct|unique] {parent.plural} [had|have] {rows}?
    How many {parent.plural} [have|had] at least one {row}?
    Count the [distinct|different] {parent.plural} [among|across] {rows}.
- kind: entity_count
  weight: 0.7
  filters: ["", "", name]
  sql: select count(distinct {category.sql}) from {table}{where}
  wordings: How many [different|distinct] {category.plural} [are there among|appear in|do we see across] {rows}?
- kind: entity_count
  weight: 10
  sql: select count(distinct {document.sql}) from {table}{where}
  wordings: |
    How many {document.plural} [are there|do we have][| in total]?
    How many {document.plural} [were there|did we have|were {verb}] {when}?
    Number of {document.plural} {when}
    How many {document.plural} [include|contain|have] {rows}?
- kind: entity_count
  weight: 2
  sql: select {parent.sql}, count(distinct {document.sql}) from {table}{where} group by 1
  wordings: |
    [Number of|How many] {document.plural} per {parent}[| {when}]
    How many {document.plural} does each {parent} have?
- kind: entity_count
  weight: 2
  sql: select sum({amount.sql}){scale} / count(distinct {document.sql}) from {table}{where}
  wordings: "[What is the average|Average] {amount} per {document}[| {when}]{unit}"
- kind: period
  weight: 4
  subject: event
  sql: select count(*) from {table}{where}
  wordings: |
    How many {rows} were {verb} {when}?
    How many {rows} [did we have|were there] {when}?
    {when}, how many {rows} were {verb}?
- kind: period
  weight: 5
  subject: event
  statistics: [total, total, total, sum, average]
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: |
    What was [the|the|our] {stat} {when}{unit}?
    [Give me|Show me|I need|Report] the {stat} {when}{unit}.
    {when}, what was the {stat}{unit}?
- kind: period
  weight: 2
  subject: event
  filters: ["", "", "", value, name]
  sql: select sum({amount.sql}){scale} from {table}{where}
  wordings: How {much_total} did we [have|record|see] {when}{unit}?
- kind: unit_conversion
  weight: 6
  statistics: [sum, total, average]
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: |
    What[ is|'s] the {stat}{unit}?
    [Give me|Show|Report] the {stat}{unit}.
    {stat}{unit}
- kind: unit_conversion
  weight: 2
  statistics: [sum, total, average]
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: "[Show the |]{stat} [by|per|for each] {dim}{unit}"
- kind: and_or
  weight: 3
  filters: [or, value or, period or, flag or, values number, values period, value values]
  sql: select count(*) from {table}{where}
  wordings: |
    How many {rows}[| are there]?
    Count the {rows}.
- kind: and_or
  weight: 1.5
  filters: [or, value or, period or, values number]
  statistics: [sum, total, average]
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: "[What is|Give me|Find] the {stat}"
- kind: null_filter
  weight: 2
  filters: ["null", "null", "null", negation, value null, negation period, null name]
  sql: select count(*) from {table}{where}
  wordings: |
    How many {rows}[| are there| do we have]?
    [Count the|Number of] {rows}
- kind: duration
  weight: 1.2
  filters: ["", "", value, name]
  sql: select avg(date_diff('day', {date}, {end.sql})) from {table}{where}
  wordings: |
    On average, how many days does it take for {rows} to be {end}?
    [What is the average|Average] number of days until {rows} are {end}
- kind: duration
  weight: 0.6
  counts: [3, 5, 7, 10, 14]
  sql: select count(*) from {table} where date_diff('day', {date}, {end.sql}) > {n.sql}
  wordings: How many {nouns} took [more|longer] than {n} days to be {end}?
- kind: comparison
  sql: select count_if({first.sql}) > count_if({second.sql}) from {table}{where}
  wordings: |
    [Are there|Do we have] more {first} than {second}?
    Do {first} outnumber {second}?
- kind: comparison
  weight: 0.6
  sql: select count_if({first.sql}) - count_if({second.sql}) from {table}{where}
  wordings: "[What is|Give me] the number of {first} minus the number of {second}"
- kind: metric
  weight: 3
  sql: select {metric.sql} from {table}{where}
  wordings: |
    What[ is|'s] [the|our] {metric}?
    What was [the|our] {metric} {when}?
    {metric}[| {when}]
- kind: fragment
  weight: 3
  filters: ["", "", value, name]
  subject: event
  statistics: [total, total, average, count]
  sql: select {stat.sql}{scale} from {table}{where}
  wordings: "{stat}[| {when}| {when}]"
- kind: fragment
  weight: 2
  filters: ["", "", "", value]
  subject: event
  sql: select {dim.sql}, count(*) from {table}{where} group by 1
  wordings: "[{rows} [by|per] {dim}|{row} count by {dim}|# of {rows} by {dim}][| {when}]"
- kind: fragment
  weight: 2
  filters: ["", "", "", value]
  sql: select {dim.sql}, sum({amount.sql}){scale} from {table}{where} group by 1
  wordings: "{total} [by|per] {dim}[|| {when}]"
- kind: fragment
  filters: [""]
  sql: select {dim.sql}, avg({number.sql}){scale} from {table}{where} group by 1
  wordings: avg {number} of {nouns} by {dim}
- kind: fragment
  weight: 1.5
  filters: ["", "", value]
  subject: event
  sql: select period({date}, '{grain}'), sum({amount.sql}){scale} from {table}{where} group by 1 order by 1
  wordings: "[{total} by {grain}|{grainly} {total}]"
- kind: why
  weight: 2
  subject: event
  filters: ["", "", "", value]
  periods: unit
  sql: "none: {why_prefix}{stat} by {dim} and month"
  statistics: [count, total, total]
  wordings: |
    Why did the {stat} [drop|fall|rise|go up|go down|jump|dip][| {when}]?
    What [caused|explains|is behind] the [drop|increase|decline|spike] in the {stat}[| {when}]?
    How come the {stat} was so [low|high] {when}?
    Explain why the {stat} [fell|grew][| {when}].
- kind: changes_data
  weight: 0.5
  filters: [value, name, period, flag]
  sql: "none: changes data"
  wordings: |
    [Delete|Remove|Purge] [all|the] {rows}[| from the database].
    [Set|Change|Update] the {number} of [all |]{rows} to [0|1|100].
    [Add|Insert|Create] a new {noun}[| record].
    Drop the {nouns} table.
