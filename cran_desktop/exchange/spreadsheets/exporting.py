"""A campaign's lists as an XLSX workbook that imports again unchanged."""

import io
import re
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from cran_desktop.exchange.spreadsheets.grids import Cell, as_text, column_letter
from cran_desktop.exchange.spreadsheets.list_format import ListFormat
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal

MAX_CELL = 32_767  # Characters: the format's own limit.
_WIDEST = 60
# XML cannot hold control characters, so the format spells them _x0007_, and escapes text that looks like that.
_SPELT_OUT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_workbook(lists: Iterable[ListFormat], names: Names) -> bytes:
    """The bytes of a workbook with a worksheet for each list."""
    tables = {one.entry_type.plural: _table(one, names) for one in lists}
    book = Workbook(write_only=True)
    bold = Font(bold=True)
    for title, (headings, *rows) in tables.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for index, cells in enumerate(zip(headings, *rows, strict=True)):
            longest = max(len(as_text(cell)) for cell in cells)
            sheet.column_dimensions[column_letter(index)].width = min(longest + 3, _WIDEST)
        sheet.append([_cell(sheet, heading, bold) for heading in headings])
        for row in rows:
            sheet.append([_cell(sheet, cell) for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _table(list_format: ListFormat, names: Names) -> list[list[Cell]]:
    formats = list_format.cell_formats(names).values()
    columns = [form.field.spec for form in formats]
    table: list[list[Cell]] = [[f"{one.label} ({one.unit})" if one.unit else one.label for one in columns]]
    for entry in sorted(names.campaign.entries.values(), key=lambda one: one.order):
        if type(entry) is list_format.entry_type:
            table.append([form.write(getattr(entry, form.field.name)) for form in formats])
            if any(len(as_text(cell)) > MAX_CELL for cell in table[-1]):
                raise Refusal(f"“{entry.name}” has a text longer than the {MAX_CELL:,} characters of a cell.")
    return table


def _cell(sheet: Any, value: Cell, font: Font | None = None) -> object:
    """A cell in which a text stays text, even one that looks like a formula."""
    if value == "":
        return None
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, _SPELT_OUT.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
    cell.data_type = "s"
    if value[0] in "=+-@":
        cell.quotePrefix = True  # It stays text when it is edited, too.
    if font:
        cell.font = font
    return cell
