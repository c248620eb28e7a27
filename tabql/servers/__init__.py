"""Network and stdio servers over one read-only database."""
