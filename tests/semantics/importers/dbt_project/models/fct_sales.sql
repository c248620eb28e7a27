{{ config(alias='sales') }}
select id, buyer, sold_on, status, amount, cost from {{ ref('raw_sales') }}
