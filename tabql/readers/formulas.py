"""Find formulas that were never calculated. calamine reads only saved values, so this reads the XLSX parts."""

import posixpath
import re
from xml.etree import ElementTree
from zipfile import ZipFile

_FORMULA_CELL = re.compile(rb"<(?:\w+:)?c\b([^<>]*)>\s*<(?:\w+:)?f\b(.*?)</(?:\w+:)?c>", re.DOTALL)
_SAVED_VALUE = re.compile(rb"<(?:\w+:)?v(?: [^<>]*)?>([^<]+)")
_REFERENCE = re.compile(rb'\br="(\w+)"')


def find_unsaved_formulas(path: str, sheet_name: str) -> list[str]:
    """Return the references, such as B2, of the formula cells that have no calculated value."""
    if not path.lower().endswith((".xlsx", ".xlsm")):
        return []
    with ZipFile(path) as archive:
        workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        cells = _FORMULA_CELL.findall(archive.read(_find_sheet_part(archive, workbook, sheet_name)))
    values = [match[1] if (match := _SAVED_VALUE.search(body)) else None for _, body in cells]
    # Some libraries save 0 for every formula, and ask the spreadsheet program to calculate them on load.
    calculates_on_load = workbook.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    has_placeholders = calculates_on_load and set(values) == {b"0"}
    return [
        match[1].decode() if (match := _REFERENCE.search(attributes)) else "a cell"
        for (attributes, _), value in zip(cells, values, strict=True)
        if has_placeholders or (value is None and b't="str"' not in attributes)  # A string result can be empty.
    ]


def _find_sheet_part(archive: ZipFile, workbook: ElementTree.Element, sheet_name: str) -> str:
    relationships = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {item.get("Id"): item.get("Target", "") for item in relationships}
    [sheet] = [item for item in workbook.iterfind("{*}sheets/{*}sheet") if item.get("name") == sheet_name]
    [relationship_id] = [value for key, value in sheet.attrib.items() if key.endswith("}id")]
    return posixpath.normpath(posixpath.join("/xl", targets[relationship_id])).lstrip("/")
