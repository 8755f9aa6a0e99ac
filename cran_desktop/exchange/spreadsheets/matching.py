"""Which row of a grid holds the headings, and which column is which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from cran_desktop.exchange.spreadsheets.cells import item_type
from cran_desktop.exchange.spreadsheets.grids import (
    TOP_ROWS,
    Grid,
    as_text,
    cell_at,
    column_letter,
    has_letters,
    quoted,
)
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.questions import Answers
from cran_desktop.exchange.spreadsheets.units import split_unit
from cran_desktop.exchange.spreadsheets.vocabulary import NOTHING, squeezed
from cran_desktop.rules.core.quantities import UNITS, parse_quantity
from cran_desktop.rules.model.effects import Modifier

_EFFECT = re.compile(r"[-+−–] ?[0-9]|^immun", re.IGNORECASE)
_NO_ANSWERS = Answers()


@dataclass(frozen=True)
class Matching:
    """How a grid is read: the index of its `header` row, or -1, and a field's name for each column that is read."""

    header: int
    fields: Mapping[int, str]


def find_header(headings: Headings, grid: Grid) -> int:
    """The index of the row with the most known headings, or -1 if none has enough."""
    best = (1, False, False)
    header = -1
    for index, row in islice(grid.filled_rows(), TOP_ROWS):
        fields = headings.match_row(row)
        # A title such as "Spells" would pass for the heading of the names, so "Name" itself goes first.
        says_name = any(squeezed(as_text(row[column])) == "name" for column in fields)
        merits = (len(fields), says_name, len(fields) > 1 or "name" in fields.values())
        if merits > best:
            best = merits
            header = index
    return header


def match_grid(headings: Headings, grid: Grid, answers: Answers = _NO_ANSWERS) -> Matching:
    """The matching that the headings and the GM's answers give. With no headings, the first column has the names."""
    header = find_header(headings, grid) if answers.header is None else answers.header
    fields = headings.match_row(grid.headings(header) or ["name"], answers.columns)
    top = [row for _, row in islice(grid.body(header), TOP_ROWS)]

    def cells(column: int) -> list[str]:
        return [as_text(row[column]) for row in top if cell_at(row, column) != ""]

    if fields and "name" not in fields.values():
        corner = (at for at in range(min(fields)) if cell_at(grid.headings(header), at) == "")
        named = [at for at in corner if at not in answers.columns and any(map(has_letters, cells(at)))]
        fields = dict.fromkeys(named[:1], "name") | fields
    for column, name in list(fields.items()):
        if column in answers.columns:
            continue
        if not cells(column):  # An empty column gives way to another for the same field.
            rivals = (at for at in headings.columns_for(name, grid.headings(header)) if at not in fields)
            for rival in [at for at in rivals if at not in answers.columns and cells(at)][:1]:
                fields[rival] = fields.pop(column)
        elif (
            _lists_modifiers(headings, name)
            and "description" not in fields.values()
            and _is_prose(cells(column))
        ):
            fields[column] = "description"
        elif name == "reach" and not _is_reach(as_text(grid.headings(header)[column]), cells(column)):
            del fields[column]
    return Matching(header, dict(sorted(fields.items())))


def _lists_modifiers(headings: Headings, name: str) -> bool:
    return name == "effects" and item_type(headings.fields[name]) is Modifier


def _is_prose(cells: Sequence[str]) -> bool:
    prose = [cell for cell in cells if not _EFFECT.search(cell) and len(cell.split()) > 1]
    return bool(prose) and 2 * len(prose) >= len(cells)


def _is_reach(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column holds lengths. Many games give a reach as a class, a span or a tick."""
    has_unit = split_unit(heading)[1] in UNITS
    return has_unit or all(cell.lower() in NOTHING or parse_quantity(cell) for cell in cells)


def filled_columns(grid: Grid, header: int) -> set[int]:
    """The columns that hold something under the headings."""
    return {column for _, row in grid.body(header) for column, cell in enumerate(row) if cell != ""}


def unread_columns(grid: Grid, matching: Matching) -> list[str]:
    """The columns that hold something and are no field, each by its heading or else its letter."""
    headings = grid.headings(matching.header)
    return [
        quoted(headings[column]) if cell_at(headings, column) != "" else column_letter(column)
        for column in sorted(filled_columns(grid, matching.header) - matching.fields.keys())
    ]


def fitness(headings: Headings, grid: Grid) -> tuple[bool, bool, int]:
    """How well a worksheet fits a list: best if it is named after it, then by how many of its columns it has."""
    matching = match_grid(headings, grid)
    return matching.header >= 0, squeezed(grid.title) in headings.list_names, len(matching.fields)


def best_grid(headings: Headings, grids: Sequence[Grid]) -> Grid:
    return max(grids, key=lambda grid: fitness(headings, grid))
