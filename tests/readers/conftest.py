"""Fixtures that write data files."""

import openpyxl
import pytest

from tabql.readers import conversion_cache


@pytest.fixture(autouse=True)
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(conversion_cache, "get_cache_directory", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def save_file(tmp_path):
    def save_file(content, name="sales.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save_file


@pytest.fixture
def save_workbook(tmp_path):
    def save_workbook(merges=(), hidden=(), **sheets):
        book = openpyxl.Workbook()  # Its first sheet stays empty.
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
            for cell_range in merges:
                sheet.merge_cells(cell_range)
        book.save(tmp_path / "book.xlsx")
        return str(tmp_path / "book.xlsx")

    return save_workbook
