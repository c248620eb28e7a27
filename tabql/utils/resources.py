"""Locate data files. The SQL directories are beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
ASSETS_DIRECTORY = _PACKAGE / "assets"


def list_sql_files(directory_name: str) -> list[Path]:
    installed = _PACKAGE / directory_name
    return sorted((installed if installed.is_dir() else _PACKAGE.parent / directory_name).glob("*.sql"))
