"""Authentication, admission control, the sandbox and the SQL guard. Nothing here depends on a protocol."""
