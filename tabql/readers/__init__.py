"""Turn a data file into the SQL that reads it."""
