version: 2
models:
  - name: clients
    description: One row for each client.
    columns:
      - name: code
        data_tests: [unique]
      - name: country
        description: The billing country.
        config:
          meta:
            synonyms: [market]
      - name: segment
        description: A column that the model no longer has.
  - name: fct_sales
    description: One row for each sale.
    columns:
      - name: buyer
        data_tests:
          - relationships:
              arguments:
                to: ref('clients')
                field: code
      - name: amount
        description: The price in euros, without tax.
  - name: time_spine
    time_spine:
      standard_granularity_column: date_day
    columns:
      - name: date_day
        granularity: day
