-- A generated web shop: 400 customers, 24 products and 3,000 orders from 2025 and 2026.
-- Every value is derived from an MD5 hash of its row number and a seed, so each run gives the same rows.
CREATE OR REPLACE TEMP MACRO draw(row_index, label) AS
    ('0x' || left(md5('seed 1/' || label || '/' || row_index), 8))::BIGINT / 2 ** 32;
CREATE OR REPLACE TEMP MACRO draw_integer(row_index, label, bound) AS floor(draw(row_index, label) * bound)::INTEGER;
CREATE OR REPLACE TEMP MACRO draw_item(row_index, label, items) AS items[1 + draw_integer(row_index, label, len(items))];

CREATE OR REPLACE TABLE customers AS
SELECT
    i::INTEGER AS id,
    ['Ada', 'Ben', 'Cleo', 'Dev', 'Elin', 'Femi', 'Gus', 'Hana', 'Ivo', 'Jun',
     'Kai', 'Lena', 'Mo', 'Nils', 'Olga', 'Pia', 'Rui', 'Sara', 'Tom', 'Uma'][1 + i % 20]
        || ' ' || chr((65 + (i - 1) // 20)::INTEGER) || '.' AS name,
    draw_item(i, 'country', ['Germany', 'Germany', 'Germany', 'France', 'France', 'Spain', 'Italy', 'Sweden']) AS country,
    draw_item(i, 'segment', ['consumer', 'consumer', 'consumer', 'business']) AS segment,
    DATE '2023-01-01' + draw_integer(i, 'signup', 731) AS signed_up_on
FROM range(1, 401) r(i);

CREATE OR REPLACE TABLE products AS
SELECT
    i::INTEGER AS id,
    ['Basic', 'Classic', 'Pro'][1 + (i - 1) % 3] || ' '
        || ['Kettle', 'Skillet', 'Lamp', 'Rug', 'Tent', 'Backpack', 'Speaker', 'Keyboard'][1 + (i - 1) // 3] AS name,
    ['Kitchen', 'Home', 'Outdoor', 'Electronics'][1 + (i - 1) // 6] AS category,
    (1990 + 2000 * ((i - 1) % 3) + 500 * draw_integer(i, 'price', 12))::INTEGER AS price_cents,
    round(price_cents * (0.4 + 0.3 * draw(i, 'cost')))::INTEGER AS cost_cents
FROM range(1, 25) r(i);

-- Orders become more frequent over time. The customers after the 380th never order.
CREATE OR REPLACE TABLE orders AS
SELECT
    i::INTEGER AS id,
    (1 + floor(380 * draw(i, 'customer') ** 1.5))::INTEGER AS customer_id,
    TIMESTAMP '2025-01-01' + to_seconds(floor(730 * 86400 * ((i - draw(i, 'time')) / 3000) ** 0.8)::BIGINT) AS ordered_at,
    draw_item(i, 'channel', ['web', 'web', 'web', 'app', 'app', 'marketplace']) AS channel,
    CASE WHEN draw(i, 'status') < 0.07 THEN 'cancelled' WHEN i > 2960 THEN 'shipped' ELSE 'delivered' END AS status,
    draw_item(i, 'shipping', [0, 495, 495, 995]) AS shipping_cents,
    i % 100 = 0 AS is_test
FROM range(1, 3001) r(i);

-- Test orders have no items.
CREATE OR REPLACE TABLE order_items AS
SELECT
    orders.id AS order_id,
    products.id AS product_id,
    draw_item(orders.id * 10 + line, 'quantity', [1, 1, 1, 2, 2, 3]) AS quantity,
    round(products.price_cents * draw_item(orders.id, 'discount', [1, 1, 1, 0.9]))::INTEGER AS unit_price_cents
FROM orders
CROSS JOIN range(3) r(line)
JOIN products ON products.id = 1 + (draw_integer(orders.id, 'product', 24) + 7 * line) % 24
WHERE NOT orders.is_test AND line <= draw_integer(orders.id, 'lines', 3)
ORDER BY order_id, product_id;

CREATE OR REPLACE TABLE refunds AS
SELECT
    row_number() OVER (ORDER BY orders.id)::INTEGER AS id,
    orders.id AS order_id,
    least(ordered_at::DATE + 3 + draw_integer(orders.id, 'delay', 20), DATE '2026-12-31') AS refunded_on,
    (SELECT min(unit_price_cents) FROM order_items WHERE order_id = orders.id) AS amount_cents,
    draw_item(orders.id, 'reason', ['damaged', 'wrong item', 'changed mind', 'changed mind', 'late']) AS reason
FROM orders
WHERE status = 'delivered' AND NOT is_test AND draw(orders.id, 'refund') < 0.08
ORDER BY id;
