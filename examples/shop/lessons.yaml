format: 2
database: shop.duckdb
lessons:
- {kind: relationship, tables: [orders, customers], columns: [customer_id], keys: [id]}
- {kind: relationship, tables: [order_items, orders], columns: [order_id], keys: [id]}
- {kind: relationship, tables: [order_items, products], columns: [product_id], keys: [id]}
- {kind: relationship, tables: [refunds, orders], columns: [order_id], keys: [id]}

- {kind: unit, tables: [products], column: price_cents, unit: cents, answer_unit: euros, factor: 100}
- {kind: unit, tables: [products], column: cost_cents, unit: cents, answer_unit: euros, factor: 100}
- {kind: unit, tables: [orders], column: shipping_cents, unit: cents, answer_unit: euros, factor: 100}
- {kind: unit, tables: [order_items], column: unit_price_cents, unit: cents, answer_unit: euros, factor: 100}
- {kind: unit, tables: [refunds], column: amount_cents, unit: cents, answer_unit: euros, factor: 100}

- {kind: description, tables: [customers], column: country, synonyms: [market]}
- {kind: description, tables: [products], column: price_cents, description: list price}

- {kind: filter, tables: [orders], sql: NOT is_test}

- kind: term
  name: line profit
  sql: quantity * (unit_price_euros - products.cost_euros)
  tables: [order_items, products]

- kind: metric
  name: revenue
  sql: sum(quantity * unit_price_euros)
  filter: orders.status <> 'cancelled'
  description: in euros, without cancelled orders
  synonyms: [sales, turnover]
  tables: [order_items, orders]
- kind: metric
  name: gross profit
  sql: sum(line_profit)
  filter: orders.status <> 'cancelled'
  tables: [order_items, orders, products]
- kind: metric
  name: gross margin
  sql: gross_profit / revenue
  tables: [order_items, orders, products]
- kind: metric
  name: average order value
  sql: revenue / count(DISTINCT order_items.order_id)
  filter: orders.status <> 'cancelled'
  synonyms: [AOV]
  tables: [order_items, orders]

- kind: instruction
  text: Identify customers and products by name.
  tables: ['*']

- kind: verified
  question: How many customers ordered for the first time in 2025?
  sql: >-
    SELECT count(*) AS customers
    FROM (SELECT min(ordered_at) AS first_order FROM orders WHERE NOT is_test GROUP BY customer_id)
    WHERE year(first_order) = 2025
  tables: [orders]
