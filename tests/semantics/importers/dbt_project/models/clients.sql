select code, full_name, country from {{ ref('raw_clients') }}
