# The queries that the files in languages/ give wordings for. Only some domains are translated, hence the weights.
count: {weight: 1.4, subject: event, sql: "select count(*) from {table}{where}"}
sum: {weight: 1.4, subject: event, sql: "select sum({amount.sql}){scale} from {table}{where}"}
average: {weight: 0.8, subject: event, sql: "select avg({amount.sql}){scale} from {table}{where}"}
count above: {weight: 0.8, subject: event, sql: "select count(*) from {table} where {amount.sql} > {threshold.sql}{and_condition}"}
count by: {weight: 0.8, subject: event, sql: "select {dim.sql}, count(*) from {table}{where} group by 1"}
sum by: {weight: 1, subject: event, sql: "select {dim.sql}, sum({amount.sql}){scale} from {table}{where} group by 1"}
most: {weight: 0.8, subject: event, sql: "select {dim.sql} from {table}{where} group by 1 order by count(*) desc limit 1"}
monthly count: {weight: 0.8, subject: event, periods: year, sql: "select period({date}, 'month'), count(*) from {table}{where} group by 1 order by 1"}
