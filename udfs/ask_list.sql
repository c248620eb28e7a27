-- ask_list(table, question): a VARCHAR[]; NULL unless the question is answered with a list or a single value.
--   SELECT ask_list('orders', 'What are the 3 most common products?');
CREATE OR REPLACE TEMP MACRO ask_list(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS list_transform(
    [_tabql_value(
        ask(tables, question, effort := effort, min_confidence := min_confidence, after := after),
        ['list', 'text', 'number', 'date', 'boolean']
    )],
    lambda v: CASE WHEN json_type(v) = 'ARRAY' THEN v ->> '$[*]' WHEN v IS NOT NULL THEN [v ->> '$'] END
)[1];
