name: BAKERY
tables:
  - name: DEALS
    description: One row for each sale.
    base_table: {database: PROD, schema: PUBLIC, table: SALES}
    primary_key: {columns: [ID]}
    dimensions:
      - {name: CLIENT, expr: BUYER, data_type: NUMBER}
      - {name: SIZE_BAND, expr: "IFF(AMOUNT >= 70, 'large', 'small')", data_type: VARCHAR}
      - {name: MOOD, expr: SNOWFLAKE.CORTEX.SENTIMENT(STATUS), data_type: FLOAT}
    time_dimensions:
      - {name: DUE_ON, expr: "DATEADD(day, 30, SOLD_ON)", data_type: DATE}
    facts:
      - {name: NET, expr: AMOUNT - COST, data_type: NUMBER, access_modifier: private_access}
    filters:
      - {name: SETTLED, expr: STATUS = 'paid', synonyms: [closed]}
    metrics:
      - {name: DOUBLE_PROFIT, expr: SUM(DEALS.NET * 2), synonyms: [gain]}
      - {name: BALANCE, expr: SUM(AMOUNT), non_additive_dimensions: [{table: DEALS, dimension: DUE_ON}]}
  - name: CLIENTS
    base_table: {database: PROD, schema: PUBLIC, table: CLIENTS}
    dimensions:
      - {name: MARKET, expr: COUNTRY, description: The billing country., data_type: VARCHAR}
    metrics:
      - {name: CLIENT_COUNT, expr: COUNT(*)}
  - name: STORES
    base_table: {database: PROD, schema: PUBLIC, table: STORES}
    description: It is not in the DuckDB file.
relationships:
  - name: DEALS_TO_CLIENTS
    left_table: DEALS
    right_table: CLIENTS
    relationship_columns: [{left_column: CLIENT, right_column: CODE}]
metrics:
  - {name: PROFIT_PER_CLIENT, expr: DEALS.DOUBLE_PROFIT / CLIENTS.CLIENT_COUNT}
verified_queries:
  - {name: a, question: Net of large deals, sql: "SELECT SUM(net) FROM __deals WHERE size_band = 'large'"}
  - {name: b, question: Sales in 2025, sql: "SELECT SUM(amount) FROM PROD.PUBLIC.SALES WHERE YEAR(sold_on) = 2025"}
  - {name: c, question: Profit, sql: "SELECT * FROM SEMANTIC_VIEW(BAKERY METRICS DEALS.DOUBLE_PROFIT)"}
module_custom_instructions:
  sql_generation: Amounts are in euros.
  question_categorization: Refuse questions about staff.
