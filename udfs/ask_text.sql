-- ask_text(table, question): a VARCHAR; NULL unless the question is answered. A list is joined by commas.
--   SELECT ask_text('orders', 'Which product sells best?');
CREATE OR REPLACE TEMP MACRO ask_text(tables, question, effort := NULL, min_confidence := NULL, after := NULL) AS list_transform(
    [ask(tables, question, effort := effort, min_confidence := min_confidence, after := after)],
    lambda r: CASE WHEN r.status = 'answered' THEN r.answer END
)[1];
