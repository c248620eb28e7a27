"""Call the SQL functions on the `con` fixture."""

TOTAL_QUESTION = "What is the total amount?"


def fetch_value(con, sql, *parameters):
    return con.execute(sql, parameters).fetchall()[0][0]


def ask_total(con, table="orders"):
    return fetch_value(con, f"SELECT ask_number('{table}', '{TOTAL_QUESTION}')")
