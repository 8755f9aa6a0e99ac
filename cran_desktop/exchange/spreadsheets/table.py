"""A table whose cells are being moved about, and the moves that layouts are made of."""

import re
from collections.abc import Iterator, Sequence

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, as_text
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.questions import Doubts
from cran_desktop.exchange.spreadsheets.units import split_unit

RULE = re.compile(r"[-–—=_:|`*+ ]*|```\w+")  # A line that is drawn with characters, or an empty cell.


class Table:
    """A grid's rows, open to change. Every cell keeps its row, so a message still names the place."""

    def __init__(self, known: Headings, grid: Grid, header: int, doubts: Doubts) -> None:
        self.known = known
        self.grid = grid
        self.header = header
        self.doubts = doubts
        self.rows = [list(row) for row in grid.rows]
        self.headings = self.rows[header]
        self.skipped: set[int] = set()

    def columns(self) -> dict[str, int]:
        """The column of each field, as the headings now stand."""
        chosen = {at: name for at, name in self.doubts.answers.columns.items() if at < len(self.headings)}
        return {name: column for column, name in self.known.match_row(self.headings, chosen).items()}

    def body(self) -> Iterator[tuple[int, list[Cell]]]:
        """The rows that hold something and are not skipped, each at least as wide as the headings."""
        for index in range(self.header + 1, len(self.rows)):
            row = self.rows[index]
            if index not in self.skipped and row != self.headings and row.count("") < len(row):
                row += [""] * (len(self.headings) - len(row))
                yield index, row

    def has_failed(self, columns: Sequence[int]) -> bool:
        """Whether a formula there has no result. Joining such columns would hide that."""
        return any(column in columns for _, column in self.grid.failed)

    def split(self, name: str, second: str, pair: re.Pattern[str]) -> None:
        """Where one cell holds two fields, such as "10 minutes", gives the second a column after the last."""
        columns = self.columns()
        if name not in columns or second in columns:
            return
        column = columns[name]
        width = len(self.headings)
        rows = [row for _, row in self.body()]
        unit = split_unit(as_text(self.headings[column]))[1]
        usual = unit if pair.fullmatch(f"1 {unit}") else ""
        pairs = [pair.fullmatch(as_text(row[column])[:100]) for row in rows]
        if not (usual or any(pairs)) or any(cell != "" for row in rows for cell in row[width:]):
            return
        for row, found in zip(rows, pairs, strict=True):
            if found:
                row[column] = found[1]
            row[width:] = [found[2] if found else usual]
        if usual:
            self.headings[column] = self.known.fields[name].spec.label
        self.headings.append(self.known.fields[second].spec.label)


def join_cells(row: list[Cell], columns: Sequence[int], text: str) -> None:
    """Puts the text into the first of the columns, and empties the others."""
    for column in columns:
        row[column] = text if column == columns[0] else ""
