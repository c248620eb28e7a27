"""Text, number, name and file helpers with no dependency on the rest of tabql."""
