- kind: breakdown
  weight: 6
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: |
    [Show|Give me|Show me|Report|I want] the {stat} [by|per|for each] {dim}{unit}.
    What is the {stat} [for each|per] {dim}{unit}?
    For each {dim}, [what is the {stat}{unit}?|show the {stat}{unit}.|give the {stat}{unit}.]
    [Break down|Split] the {stat} by {dim}{unit}.
    How does the {stat} [vary by {dim}|compare across {dim.plural}]?
- kind: breakdown
  weight: 1.5
  sql: select {dim.sql}, count(*) from {table}{where} group by 1
  wordings: |
    How many {rows} [are there |]per {dim}?
    How many {rows} [are there for|do we have for] each {dim}?
    Count [the |]{rows} by {dim}.
- kind: breakdown
  weight: 2
  subject: event
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1
  wordings: |
    [Show|Give me|What was] the {stat} [by|per] {dim} {when}{unit}
    {when}, what was the {stat} for each {dim}?
- kind: breakdown
  filters: ["", "", period]
  sql: select {dim.sql}, {category.sql}, {stat.sql}{scale} from {table}{where} group by 1, 2
  wordings: |
    [Show the |]{stat} by {dim} and {category}
    For each combination of {dim} and {category}, what is the {stat}?
- kind: breakdown
  weight: 1.2
  sql: select {dim.sql}, {stat.sql}{scale} from {table}{where} group by 1 order by 2 desc
  wordings: |
    [Show|List] the {stat} by {dim}, [highest first|largest first|in descending order|from high to low].
    Rank [the |]{dim.plural} by [the |]{stat}[, and show the figures|, with the figures|, with the values].
- kind: entity_count
  filters: [""]
  subject: event
  sql: select {category.sql}, count(distinct {parent.sql}) from {table}{where} group by 1
  wordings: For each {category}, how many [different|distinct] {parent.plural} [have|had] {nouns}[| {when}]?
- kind: metric
  weight: 3
  filters: ["", "", "", period]
  sql: select {dim.sql}, {metric.sql} from {table}{where} group by 1
  wordings: |
    [Show |Give me the |]{metric} [by|per|for each] {dim}
    How does [the|our] {metric} compare across {dim.plural}?
- kind: ranking
  weight: 3
  statistics: [count, sum, total, total, average, metric]
  sql: select {dim.sql} from {table}{where} group by 1 order by {stat.sql} desc limit 1
  wordings: |
    Which {dim} has the [highest|highest|greatest] {stat}?
    [Name|Find|Tell me] the {dim} with the highest {stat}.
    Which {dim} [comes first|ranks highest|leads] [by|in] {stat}?
- kind: ranking
  weight: 2
  subject: event
  sql: select {dim.sql} from {table}{where} group by 1 order by count(*) desc limit 1
  wordings: |
    Which {dim} had the most {rows}[| {when}]?
    What[ is|'s] the most [common|frequent] {dim} [among|for] {rows}?
- kind: ranking
  weight: 1.5
  sql: select {category.sql} from {table}{where} group by 1 order by {stat.sql} limit 1
  wordings: |
    Which {category} has the [lowest|smallest] {stat}?
    Which {category} [comes last|ranks lowest] by {stat}?
- kind: ranking
  weight: 3
  subject: event
  statistics: [count, sum, total, total, average, metric]
  sql: select {parent.sql} from {table}{where} group by 1 order by {stat.sql} desc limit {n.sql}
  wordings: |
    Which {n} {parent.plural} [have the highest {stat}|had the highest {stat} {when}]?
    [Name|List] the {n} {parent.plural} with the highest {stat}[| {when}].
- kind: ranking
  weight: 3
  subject: event
  statistics: [count, sum, total, total, metric]
  sql: select {parent.sql}, {stat.sql}{scale} from {table}{where} group by 1 order by 2 desc limit {n.sql}
  wordings: |
    [Top|Show the top|Give me the top] {n} {parent.plural} by {stat}[| {when}][, with the figures|, and the value for each|, including the numbers]
    Top {n} {parent.plural} by {stat}[| {when}]
- kind: ranking
  weight: 1.5
  subject: named
  sql: select {label} from {table}{where} order by {number.sql} desc limit 1
  wordings: |
    Which {row} has the [highest|greatest] {number}?
    [Which is|Name|Find] the {highest} {row}
    {who} is [the|our] {highest} {row}?
    Among {rows}, {who} has the highest {number}?
- kind: ranking
  weight: 1.2
  subject: named
  sql: select {label} from {table}{where} order by {number.sql} limit {n.sql}
  wordings: |
    Which {n} {rows} have the lowest {number}?
    [List|Show|Name] the {n} {lowest} {rows}.
- kind: ranking
  weight: 0.6
  subject: named
  filters: [""]
  sql: select {label} from {table}{where} order by {number.sql} desc limit 1 offset 1
  wordings: |
    Which {noun} has the second[ |-]highest {number}?
    Name the second {highest} {noun}.
- kind: ranking
  weight: 1.2
  subject: event
  sql: select {parent.sql} from {table}{where} order by {number.sql} desc limit 1
  wordings: |
    Which {parent} had the [single |]{highest} {row}?
    Find the {row} with the highest {number}. Which {parent} does it belong to?
- kind: several_columns
  weight: 2.5
  subject: named
  sql: select {label}, {columns.sql} from {table}{where}
  wordings: |
    [List|Show] [the|all] {rows} [with|along with|together with] their {columns}.
    For [each|every] {row}, [give me|show|list] the name, {columns}.
    I need a table of {rows} [showing|with columns for] name, {columns}.
- kind: several_columns
  weight: 2
  subject: event
  filters: [value period, period name, value name, number name]
  sql: select {columns.sql} from {table}{where}
  wordings: |
    [Show|List|Give me|Pull] the {columns} [of|for] [all|the] {rows}.
    For {rows}, I'd like [to see |]the {columns}.
    I'm putting a report together on {rows}. Please [list|include] the {columns} for each one.
- kind: several_columns
  weight: 1.5
  subject: event
  column_counts: [2, 3, 4]
  sql: select {columns.sql} from {table}{where} order by {number.sql} desc limit {n.sql}
  wordings: |
    [Show|List|Give me] the {columns} of the {n} {rows} with the highest {number}.
    For the {n} {highest} {rows}, [show|list] the {columns}.
- kind: several_columns
  weight: 0.8
  subject: event
  filters: ["", value, name]
  column_counts: [2, 3]
  sql: select {columns.sql} from {table}{where} order by {date} desc limit {n.sql}
  wordings: "[Show|List|Give me] the {columns} of the {n} [most recent|latest] {rows}."
- kind: several_columns
  weight: 2
  sql: select {dim.sql}, count(*), sum({amount.sql}){scale}, avg({amount.sql}){scale} from {table}{where} group by 1
  wordings: |
    For each {dim}, [show|give me|report] the number of {rows}, their total {amount} and their average {amount}.
    [Summarize|Summarise] {rows} by {dim}: [count|how many there are], total {amount} and average {amount}.
- kind: several_columns
  sql: select min({number.sql}){scale}, max({number.sql}){scale}, avg({number.sql}){scale} from {table}{where}
  wordings: "[What are|Give me|Show] the [minimum, maximum and average|lowest, highest and mean|min, max and avg] {number} of {rows}{unit}"
- kind: group_condition
  weight: 2
  subject: event
  filters: ["", value, period, period, flag]
  counts: [1, 2, 3, 5, 10, 20]
  sql: select {parent.sql} from {table}{where} group by 1 having count(*) > {n.sql}
  wordings: |
    Which {parent.plural} [have|had] more than {n} {rows}?
    [List|Show|Find] [the |]{parent.plural} with [more than|over] {n} {rows}.
- kind: group_condition
  subject: named
  counts: [2, 3, 5, 10, 20, 25]
  sql: select count(*) from {table} where count({child.table}.*) >= {n.sql}
  reference: select count(*) from {table} where (select count(*) from {child.table} where {child.link}) >= {n.sql}
  wordings: How many {nouns} have [at least {n}|{n} or more] {child.nouns}?
- kind: group_condition
  subject: event
  periods: year
  sql: select {parent.sql} from {table} group by 1 having {first_period}
  wordings: |
    Which {parent.plural} had their [first|very first|earliest] {noun} {when}?
    [List|Show] the {parent.plural} whose first {noun} was {verb} {when}.
- kind: group_condition
  weight: 0.8
  subject: named
  filters: [""]
  sql: select {label} from {table} where {number.sql} > (select avg({number.sql}) from {table})
  wordings: |
    Which {nouns} have a {number} above [the |]average?
    List the {nouns} with [an above-average|a higher than average] {number}.
- kind: anti_join
  weight: 2.5
  subject: named
  sql: select {label} from {table} where count({child.table}.*) = 0
  reference: select {label} from {table} where not exists (from {child.table} where {child.link})
  wordings: |
    Which {nouns} [have no|have never had any|don't have any] {child.nouns}?
    [List|Show|Find] [the |]{nouns} [with no {child.nouns}|without any {child.nouns}|without a single {child.noun}].
    {nouns} with zero {child.nouns}
- kind: anti_join
  subject: named
  sql: select count(*) from {table} where count({child.table}.*) = 0
  reference: select count(*) from {table} where not exists (from {child.table} where {child.link})
  wordings: How many {nouns} [have no {child.nouns}|have never had a {child.noun}|don't have any {child.nouns}]?
- kind: anti_join
  weight: 2.5
  subject: named
  child_filters: [period, period, value, value period]
  sql: select {label} from {table} where not ({child.condition})
  reference: select {label} from {table} where not exists (from {child.table} where {child.link} and {child.condition})
  wordings: |
    Which {nouns} [have no|had no|don't have any] {child.rows}?
    [List|Show|Find] [the |]{nouns} [with no|without any] {child.rows}.
- kind: semi_join
  weight: 1.5
  subject: named
  child_filters: [period, value period, value number, flag period]
  sql: select {label} from {table} where {child.condition}
  reference: select {label} from {table} where exists (from {child.table} where {child.link} and {child.condition})
  wordings: |
    Which {nouns} [have|had] [at least one {child.row}|any {child.rows}]?
    [List|Show] the {nouns} that have {child.rows}.
- kind: fan_out
  weight: 4
  subject: named
  sql: select {label}, sum({child.amount.sql}){child.scale}, count({other_child.table}.*) from {table} group by 1
  reference: >-
    select {label}, (select sum({child.amount.sql}){child.scale} from {child.table} where {child.link}),
    (select count(*) from {other_child.table} where {other_child.link}) from {table}
  wordings: |
    For each {noun}, [show|give me] the total {child.amount} of {child.nouns} and the number of {other_child.nouns}.
    [Total |Show the total ]{child.total} and number of {other_child.nouns} [per|by|for each] {noun}
- kind: fan_out
  weight: 2
  subject: named
  sql: select {label}, count({child.table}.*), count({other_child.table}.*) from {table} group by 1
  reference: >-
    select {label}, (select count(*) from {child.table} where {child.link}),
    (select count(*) from {other_child.table} where {other_child.link}) from {table}
  wordings: |
    How many {child.nouns} and how many {other_child.nouns} does each {noun} have?
    [List|Show] every {noun} with the number of {child.nouns} and the number of {other_child.nouns}.
- kind: fan_out
  weight: 1.5
  subject: named
  sql: select {category.sql}, count(*), sum({child.amount.sql}){child.scale} from {table} group by 1
  reference: >-
    select {category.sql}, count(*), sum((select sum({child.amount.sql}) from {child.table} where {child.link})){child.scale}
    from {table} group by 1
  wordings: For each {category}, [show|give me] the number of {nouns} and the total {child.amount} of their {child.nouns}.
- kind: fan_out
  weight: 0.8
  subject: named
  sql: select avg(count({child.table}.*)) from {table}
  reference: select avg((select count(*) from {child.table} where {child.link})) from {table}
  wordings: |
    On average, how many {child.nouns} does a {noun} have, [counting|including] those with none?
    What is the average number of {child.nouns} per {noun}, [over|across] all {nouns}?
