"""XLSX and ODS files as grids.

The reader lays a worksheet out in full, so one stray cell in a far corner would fill the memory. The file's XML is
measured first. The reader also shows a formula with no result as an empty cell, so formulas are noted on the way.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, check_size, tidy
from cran_desktop.rules.core.errors import Refusal

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_CELLS = 3_000_000  # In all the worksheets, each from A1 to its last cell.
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ValueError,
    KeyError,
    RuntimeError,
    EOFError,
)
_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")
Address = tuple[str, int, int]  # A worksheet's title, a row and a column.


class _Extent:
    """How far the filled cells of one XML file reach, in either format."""

    def __init__(self, title: str) -> None:
        self.cells = 0
        self.formulas: set[Address] = set()  # Cells that should not be empty.
        self._title = title
        self._is_text = False
        self._row = self._column = self._rows = self._columns = 0

    def element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self._column += 1
                if address := _ADDRESS.fullmatch(attributes.get("r", "")):
                    self._row = int(address[2])
                    self._column = 0
                    for letter in address[1]:
                        self._column = self._column * 26 + ord(letter) - ord("A") + 1
                self._is_text = attributes.get("t") == "str"
                if attributes.get("t") == "e":
                    self._note_formula()
            case "f" if not self._is_text:
                self._note_formula()
            case "v" | "is" | "p":
                self._filled()
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                self._column = 0
            case "table-row":
                self._row = self._row + int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._filled()
                if attributes.get("calcext:value-type") == "error":
                    self._note_formula()
            case "table":
                self._title = attributes.get("table:name", self._title)
                self._row = self._column = self._rows = self._columns = 0

    def _note_formula(self) -> None:
        self.formulas.add((self._title, self._row - 1, self._column - 1))

    def _filled(self) -> None:
        if self._row > self._rows or self._column > self._columns:
            before = self._rows * self._columns
            self._rows = max(self._rows, self._row)
            self._columns = max(self._columns, self._column)
            check_size(self._rows, self._columns)
            self.cells += self._rows * self._columns - before


def _parse(archive: zipfile.ZipFile, name: str, element: Callable[[str, dict[str, str]], None]) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = element
    with archive.open(name) as member:
        parser.ParseFile(member)


def _worksheet_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the worksheet's title. An ODS file has one for them all."""
    if "content.xml" in archive.namelist():
        return {"": "content.xml"}
    listed: list[dict[str, str]] = []
    for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _parse(archive, name, lambda _, attributes: listed.append(attributes))
    files = {one["Id"]: posixpath.join("/xl", one["Target"])[1:] for one in listed if "Target" in one}
    return {
        one["name"]: files[value]
        for one in listed
        for key, value in one.items()
        if "sheetId" in one and key.endswith(":id") and value
    }


def _measure(content: bytes) -> set[Address]:
    """Returns the formulas."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(f"It unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB, which is the limit.")
        extents = []
        for title, name in _worksheet_files(archive).items():
            extents.append(_Extent(title))
            _parse(archive, name, extents[-1].element)
            if sum(extent.cells for extent in extents) > MAX_CELLS:
                raise Refusal(f"Its worksheets span more than {MAX_CELLS:,} cells, which is the limit.")
        return {formula for extent in extents for formula in extent.formulas}


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else tidy(str(value))


def read_workbook(content: bytes) -> list[Grid]:
    """The worksheets that are shown and hold something."""
    try:
        formulas = _measure(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except Refusal:
        raise
    except _DAMAGE:
        raise Refusal("It is damaged, or is not an XLSX or ODS spreadsheet.") from None
    failed = defaultdict(set)
    for title, row, column in formulas:
        rows = sheets.get(title, [])
        if not (0 <= row < len(rows) and 0 <= column < len(rows[row])) or rows[row][column] == "":
            failed[title].add((row, column))
    grids = [
        Grid([list(map(_cell, row)) for row in rows], title, failed=failed[title])
        for title, rows in sheets.items()
        if rows
    ]
    if not grids:
        raise Refusal("It is empty.")
    return grids
