"""XLSX and ODS files as grids."""

import io
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, cell_at, tidy
from cran_desktop.exchange.spreadsheets.shown_units import with_unit
from cran_desktop.exchange.spreadsheets.workbook_survey import Survey
from cran_desktop.rules.core.errors import Refusal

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


def read_workbook(content: bytes) -> list[Grid]:
    """The worksheets that are shown and hold something."""
    try:
        survey = Survey(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        worksheets = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except Refusal:
        raise
    except _DAMAGE:
        raise Refusal("It is damaged, or is not an XLSX or ODS spreadsheet.") from None
    cells = {title: [list(map(_cell, row)) for row in rows] for title, rows in worksheets.items() if rows}
    if not cells:
        raise Refusal("It is empty.")

    def held(title: str, row: int, column: int) -> Cell:
        rows = cells.get(title, [])
        return cell_at(rows[row], column) if 0 <= row < len(rows) and column >= 0 else ""

    for (title, row, column), unit in survey.units.items():
        number = held(title, row, column)
        if not isinstance(number, str):
            cells[title][row][column] = with_unit(number, unit)
    failed: dict[str, set[tuple[int, int]]] = {title: set() for title in cells}
    for title, row, column in survey.formulas:
        if title in cells and held(title, row, column) == "":
            failed[title].add((row, column))
    return [Grid(rows, title, failed=failed[title]) for title, rows in cells.items()]


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else tidy(str(value))
