"""The one entry point behind SQL, Python, the CLI and the servers."""
