-- From the repository's root: tabql sql examples/questions.sql
CREATE TABLE orders AS FROM 'examples/orders.csv';

SELECT answer, confidence, sql FROM ask('orders', 'Which region has the highest total amount?');

-- Questions may come from a column.
SELECT question, a.answer, a.confidence
FROM (VALUES ('How many orders were refunded?'), ('What is the average amount?')) AS asked(question),
     ask('orders', question) AS a;

-- A typed answer is NULL unless tabql is sure enough of it.
SELECT ask_number('orders', 'How many orders are there?') AS orders;
