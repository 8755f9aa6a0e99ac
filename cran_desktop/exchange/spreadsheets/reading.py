"""A grid as it is understood: straightened, matched to a list's fields, and with a reader for each column."""

import re
from dataclasses import replace

from cran_desktop.exchange.spreadsheets.cell_reader import CellReader
from cran_desktop.exchange.spreadsheets.column_doubts import ColumnDoubts
from cran_desktop.exchange.spreadsheets.grids import Grid, as_text, cell_at
from cran_desktop.exchange.spreadsheets.implied_units import units_in_asides
from cran_desktop.exchange.spreadsheets.layouts import straightened
from cran_desktop.exchange.spreadsheets.list_format import ListFormat
from cran_desktop.exchange.spreadsheets.matching import find_header, match_grid
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.numbers import NumberColumn, decimal_mark
from cran_desktop.exchange.spreadsheets.prices import PriceColumn, is_price
from cran_desktop.exchange.spreadsheets.questions import Answers, Doubts

_OF_DICE = re.compile(r"\b(die|dice|sides|d[0-9]+)\b", re.IGNORECASE)


class Reading:
    """How one grid is read into one list, given the GM's answers. `doubts` gathers what is still to ask."""

    def __init__(self, list_format: ListFormat, grid: Grid, answers: Answers) -> None:
        known = list_format.headings
        header = find_header(known, grid) if answers.header is None else answers.header
        self.format = list_format
        self.doubts = Doubts(answers)
        self.grid = straightened(known, grid, header, self.doubts, list_format.layout)
        self.matching = match_grid(known, self.grid, replace(answers, header=header))
        self.headings = self.grid.headings(header)
        if header >= 0:
            ColumnDoubts(known, self.grid, self.matching, self.doubts).ask()

    def cell_readers(self, names: Names) -> dict[int, CellReader]:
        """A reader for each column that is a field."""
        forms = self.format.cell_formats(names)
        fields = self.matching.fields
        cells = {
            at: self.grid.column(at, self.matching.header) for at in fields if forms[fields[at]].is_number
        }
        mark = decimal_mark((cell for column in cells.values() for cell in column), self.grid.separator)
        needs_die = any(_OF_DICE.search(as_text(heading)) for heading in self.headings)
        asides = units_in_asides(self.grid, self.matching.header)
        readers = {}
        for column, name in fields.items():
            form = forms[name]
            heading = as_text(cell_at(self.headings, column))
            unit = self.format.headings.unit_in(heading, name)
            numbers: NumberColumn | None = None
            if is_price(form.field.spec):
                numbers = PriceColumn(form.field, column, unit, mark, self.doubts)
                numbers.settle_coins(cells[column])
            elif form.is_number:
                numbers = NumberColumn(form.field, column, unit, mark, self.doubts)
                numbers.settle_unit(cells[column], asides)
            elif unit and name != "name":
                self.doubts.note_remark(column, unit, form.field.spec.label)
            readers[column] = CellReader(form, self.format.vocabulary, heading, numbers, needs_die)
        return readers
