"""Create databases/<name>.duckdb from each <name>.sql in this directory."""

from pathlib import Path

import duckdb

SOURCE_DIRECTORY = Path(__file__).resolve().parent


def build_databases(output_directory: Path) -> list[Path]:
    """Run each script into a new database in `output_directory`, replacing any existing file. Return the paths."""
    output_directory.mkdir(parents=True, exist_ok=True)
    database_paths = []
    for script_path in sorted(SOURCE_DIRECTORY.glob("*.sql")):
        database_path = output_directory / f"{script_path.stem}.duckdb"
        database_path.unlink(missing_ok=True)
        database_path.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        with duckdb.connect(database_path) as connection:
            connection.execute(script_path.read_text("utf-8"))
        database_paths.append(database_path)
    return database_paths


if __name__ == "__main__":
    for path in build_databases(SOURCE_DIRECTORY / "databases"):
        print(path)
