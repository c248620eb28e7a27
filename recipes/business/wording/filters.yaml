# English wording of conditions and aggregates. Each line is an alternative, and so is each part of [a|b].
value: |
  with {name} {value}
  where the {name} is {value}
  whose {name} is {value}
negation: |
  whose {name} [is not|isn't] {value}
  with a {name} other than {value}
  where the {name} is [anything but|not] {value}
number: |
  with a {name} {comparison}
  with {name} {comparison}
  whose {name} is {comparison}
  where the {name} is {comparison}
">": "[over|above|over|above|greater than|higher than|more than] {low}"
"<": "[under|below|under|below|less than|lower than] {low}"
">=": "[at least {low}|{low} or more|no less than {low}]"
"<=": "[at most {low}|{low} or less|no more than {low}]"
between: between {low} and {high}
count >: "[more than|over] {low}"
count <: "[fewer than|less than|under] {low}"
count >=: "[at least {low}|{low} or more]"
count <=: "[at most {low}|{low} or fewer|no more than {low}]"
count between: "[between {low} and {high}|{low} to {high}]"
end is null: |
  that [have not|haven't] been {verb}[| yet]
  that were never {verb}
  not yet {verb}
end is not null: |
  that have [already |]been {verb}
contact is null: |
  with no {name}[| on file]
  without a {name}
contact is not null: |
  with a {name} on file
  that have a {name}
or: |
  where [either |]{first} or {second}
  for which either {first} or {second}
or and: |
  where {first}, or where {second} and {third}
  where either {first}, or both {second} and {third}
statistics:
  count:
    sql: count(*)
    wordings: "[number|number|number|count|total number] of {rows}"
  sum:
    sql: sum({amount.sql})
    wordings: "[total|total|total|total|combined] {amount} [of|for|across] {rows}"
  total:
    sql: sum({amount.sql})
    wordings: "[total |]{total}"
  average:
    sql: avg({number.sql})
    wordings: "[average|average|average|mean] {number} [of|for] {rows}"
  distinct:
    sql: count(distinct {parent.sql})
    wordings: number of [distinct|different|unique] {parent.plural} [with|that have] {rows}
  documents:
    sql: count(distinct {document.sql})
    wordings: number of {document.plural}
  metric:
    sql: "{metric.sql}"
    wordings: "{metric}"
plural_verbs: {"What's the": What are the, is the: are the, was the: were the, was our: were our, does the: do the,
  has the: have the}
numerals: {1: one, 2: two, 3: three, 4: four, 5: five, 10: ten}
# Regular expressions, applied in order, for agreement and word order that depend on what filled the placeholders.
substitutions:
  '^(How many(?: [\w-]+){1,2}) (?:that|who) ((?:(?! were | did we | per | for each )[^?])+?)(?: are there| do we have| are on record)?\?$': '\1 \2?'
  '^((?:How many|Which) (?:(?! (?:are|were|have|had|has|include|contain) )[\w -])+?) ((?:whose|where|for which) (?:(?! were | are (?!there|on record)| did we | per | ha[sd] | (?<!we )have )[^?])+?)(?: are there| do we have| are on record)?\?$': '\1 are there \2?'
  '\b(number of (?!years)\w+|amount borrowed|amount claimed|amount billed|time spent|time worked) of\b': '\1 for'
  '\b([Aa]) (?=[aeio]|ur|un[^i]|hour)': '\1n '
  # "an amount at least 5" needs "of".
  '\b((?:with|have an?)(?: an?)?(?: (?!is\b|where\b|whose\b|with\b|and\b)[\w-]+){1,4}?) (?=at least|at most|no less|no more|(?:more|less) than|[$€£]?[\d,]+(?: [\w-]+){0,2} or (?:more|less)\b)': '\1 of '
