import java.math.BigDecimal;
import java.sql.*;
import java.util.*;

/** Does what a JDBC tool does, and prints one line for each result. */
public class Client {
    static void show(String title, ResultSet rows, String... columns) throws SQLException {
        List<String> found = new ArrayList<>();
        while (rows.next()) {
            List<String> cells = new ArrayList<>();
            for (String column : columns) cells.add(String.valueOf(rows.getObject(column)));
            found.add(String.join(" ", cells));
        }
        System.out.println(title + ": " + String.join(", ", found));
    }

    public static void main(String[] arguments) throws Exception {
        try (Connection db = DriverManager.getConnection(arguments[0], "tabql", "secret")) {
            DatabaseMetaData meta = db.getMetaData();
            System.out.println("session: " + db.getCatalog() + " " + db.getSchema() + " " + db.isValid(5) + " "
                + db.getTransactionIsolation() + " " + meta.getMaxColumnNameLength() + " " + !meta.getSQLKeywords().isEmpty());
            show("catalogs", meta.getCatalogs(), "TABLE_CAT");
            show("schemas", meta.getSchemas(), "TABLE_SCHEM");
            show("tables", meta.getTables(null, "main", "%", new String[] {"TABLE", "VIEW"}), "TABLE_NAME", "TABLE_TYPE", "REMARKS");
            show("columns", meta.getColumns(null, "main", "customers", "%"), "COLUMN_NAME", "TYPE_NAME", "IS_NULLABLE");
            show("digits", meta.getColumns(null, "main", "customers", "credit"), "COLUMN_SIZE", "DECIMAL_DIGITS");
            show("primary", meta.getPrimaryKeys(null, "main", "orders"), "COLUMN_NAME", "KEY_SEQ");
            show("imported", meta.getImportedKeys(null, "main", "orders"), "FKCOLUMN_NAME", "PKTABLE_NAME", "PKCOLUMN_NAME");
            show("indexes", meta.getIndexInfo(null, "main", "orders", false, false), "COLUMN_NAME", "NON_UNIQUE");
            show("types", meta.getTypeInfo(), "TYPE_NAME");
            show("functions", meta.getFunctions(null, "main", "%"), "FUNCTION_NAME");
            show("procedures", meta.getProcedures(null, "main", "%"), "PROCEDURE_NAME");
            show("privileges", meta.getTablePrivileges(null, "main", "nothing"), "PRIVILEGE");

            // From the fifth run on, the driver keeps a named statement and asks for binary values.
            PreparedStatement ask = db.prepareStatement("SELECT * FROM ask(?, ?)");
            PreparedStatement table = db.prepareStatement("SELECT * FROM ask_table(?, ?)");
            PreparedStatement typed = db.prepareStatement(
                "SELECT * FROM customers WHERE \"Signed Up\" = ? AND credit = ? AND ? AND \"Signed Up\"::TIMESTAMP < ? LIMIT ?");
            for (int run = 0; run < 7; run++) {
                ask.setString(1, "orders");
                ask.setString(2, "What is the total amount?");
                show("ask", ask.executeQuery(), "answer", "status");
                table.setString(1, "orders");
                table.setString(2, "total amount by region");
                show("ask_table", table.executeQuery(), "region", "total");
                typed.setDate(1, java.sql.Date.valueOf("2021-03-04"));
                typed.setBigDecimal(2, new BigDecimal("12.50"));
                typed.setBoolean(3, true);
                typed.setTimestamp(4, Timestamp.valueOf("2030-01-01 10:00:00"));
                typed.setLong(5, 1);
                show("typed", typed.executeQuery(), "Signed Up", "credit", "address");
            }
            table.setString(2, "What is the total amount?");
            ResultSet other = table.executeQuery();
            other.next();
            System.out.println("other columns: " + other.getMetaData().getColumnCount() + " " + other.getDouble(1));

            db.setAutoCommit(false);
            db.setReadOnly(true);
            Statement paged = db.createStatement();
            paged.setFetchSize(1000);
            ResultSet rows = paged.executeQuery("SELECT range FROM range(5000)");
            long sum = 0;
            while (rows.next()) {
                sum += rows.getLong(1);
                if (rows.getLong(1) == 1500) show("between", db.createStatement().executeQuery("SELECT 1 AS one"), "one");
            }
            System.out.println("paged: " + sum);
            db.commit();
        }
    }
}
