"""From the repository's root: python examples/questions.py"""

import tabql

print(tabql.ask("examples/orders.csv", "How many orders were refunded?"))

connection = tabql.connect()
connection.execute("CREATE TABLE orders AS FROM 'examples/orders.csv'")
connection.sql("SELECT answer, confidence, status FROM ask('orders', 'What is the average amount?')").show()
