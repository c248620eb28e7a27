semantic_models:
  - name: sales
    model: ref('fct_sales')
    defaults: {agg_time_dimension: sold_on}
    entities:
      - {name: sale, type: primary, expr: id}
      - {name: client, type: foreign, expr: buyer}
    dimensions:
      - {name: sold_on, type: time, type_params: {time_granularity: day}}
      - {name: status, type: categorical, description: "paid, open or refunded"}
      - {name: is_large, type: categorical, expr: amount >= 70}
    measures:
      - {name: amount, agg: sum}
      - {name: cost, agg: sum}
      - {name: sale_count, agg: sum, expr: 1}
      - {name: buyers, agg: count_distinct, expr: buyer}
      - name: median_amount
        agg: percentile
        expr: amount
        agg_params: {percentile: 0.5}
      - name: closing_amount
        agg: sum
        expr: amount
        non_additive_dimension: {name: sold_on, window_choice: max}
  - name: clients
    model: ref('clients')
    entities:
      - {name: client, type: primary, expr: code}
    dimensions:
      - {name: market_name, type: categorical, expr: country}

metrics:
  - name: revenue
    label: Turnover
    description: The amount of paid sales.
    type: simple
    type_params: {measure: amount}
    filter: "{{ Dimension('sale__status') }} = 'paid'"
  - name: cost
    label: Cost
    type: simple
    type_params: {measure: cost}
  - name: sale_count
    label: Sale count
    type: simple
    type_params: {measure: sale_count}
  - name: buyers
    label: Buyers
    type: simple
    type_params: {measure: buyers}
  - name: median_sale
    label: Median sale
    type: simple
    type_params: {measure: median_amount}
  - name: spanish_sales_since_2026
    label: Spanish sales since 2026
    type: simple
    type_params:
      measure:
        name: amount
        filter: "{{ Dimension('client__market_name') }} = 'Spain'"
    filter: "{{ TimeDimension('metric_time', 'year') }} >= '2026-01-01'"
  - name: revenue_per_sale
    label: Revenue per sale
    type: ratio
    type_params: {numerator: revenue, denominator: sale_count}
  - name: large_share
    label: Large share
    type: ratio
    type_params:
      numerator: {name: sale_count, filter: "{{ Dimension('sale__is_large') }}", alias: large_count}
      denominator: sale_count
  - name: profit
    label: Profit
    type: derived
    type_params:
      expr: income - cost
      metrics: [{name: revenue, alias: income}, {name: cost}]
  - name: revenue_growth
    label: Revenue growth
    type: derived
    type_params:
      expr: revenue - previous
      metrics: [{name: revenue}, {name: revenue, alias: previous, offset_window: 1 month}]
  - name: running_amount
    label: Running amount
    type: cumulative
    type_params: {measure: amount}
  - name: closing_amount
    label: Closing amount
    type: simple
    type_params: {measure: closing_amount}
