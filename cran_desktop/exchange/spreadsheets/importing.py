"""What importing a grid would do to a list. Nothing is changed here."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, Row, as_text, column_letter, tidy
from cran_desktop.exchange.spreadsheets.headings import Matching, list_fields, split_unit, unread_columns
from cran_desktop.exchange.spreadsheets.names import Names, same_name
from cran_desktop.exchange.spreadsheets.numbers import COINS, decimal_mark, is_price, usual_coin
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Entry

Fate = Literal["added", "updated", "unchanged", "bad", "skipped"]
_UNREAD_SHOWN = 8


@dataclass(frozen=True)
class BadCell:
    """Rows and columns count from 0. A fault of the whole table has neither."""

    reason: str
    row: int | None = None
    column: int | None = None
    heading: str = ""

    def __str__(self) -> str:
        if self.row is None or self.column is None:
            return self.reason
        heading = f" ({self.heading})" if self.heading else ""
        return f"Row {self.row + 1}, column {column_letter(self.column)}{heading}: {self.reason}"


@dataclass(frozen=True)
class ReadRow:
    """`changed` has the columns in which an updated entry differs."""

    index: int
    fate: Fate
    entry: Entry | None = None
    changed: tuple[int, ...] = ()


@dataclass
class Import:
    rows: list[ReadRow] = field(default_factory=list)
    bad: list[BadCell] = field(default_factory=list)

    def entries(self, *fates: Fate) -> list[Entry]:
        return [row.entry for row in self.rows if row.entry and row.fate in fates]


def plan_import(
    entry_type: type[Entry], grid: Grid, matching: Matching, names: Names, new_id: Callable[[], str]
) -> Import:
    planner = Planner(entry_type, grid, matching, names, new_id)
    for _ in planner.steps():
        pass
    return planner.result


class Planner:
    """Rows are matched to entries by name. A field with no column keeps its value, or takes its default."""

    def __init__(
        self,
        entry_type: type[Entry],
        grid: Grid,
        matching: Matching,
        names: Names,
        new_id: Callable[[], str],
        taken: Iterable[str] = (),
    ) -> None:
        """`taken` are names that the list has, and that a row may not replace."""
        self._taken = set(map(same_name, taken))
        self._type = entry_type
        self._grid = grid
        self._matching = matching
        self._new_id = new_id
        self._header = grid.rows[matching.header] if matching.header >= 0 else ()
        self._fields = {one.name: one for one in list_fields(entry_type)}
        self._columns = {name: column for column, name in matching.fields.items()}
        numbers = [
            at for name, at in self._columns.items() if CellFormat(self._fields[name], names).is_number
        ]
        mark = decimal_mark((_at(row, at) for row in self._kept() for at in numbers), grid.separator)
        self._formats = {at: self._format(at, names, mark) for at in matching.fields}
        self._values: dict[tuple[int, Cell], Any] = {}  # Long lists repeat most of their cells.
        # A list may hold one name twice; the rows of that name then meet its entries in order.
        self._existing: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in names.campaign.entries.values():
            if type(entry) is entry_type:
                self._existing[same_name(entry.name)].append(entry)
        self._last = max((one.order for same in self._existing.values() for one in same), default=0)
        self._seen: dict[str, int] = {}
        self.result = Import()

    def _format(self, at: int, names: Names, mark: str) -> CellFormat:
        described = self._fields[self._matching.fields[at]]
        heading, unit = split_unit(as_text(_at(self._header, at)))
        if is_price(described.spec) and unit not in COINS:
            unit = usual_coin(_at(row, at) for row in self._kept())
        return CellFormat(described, names, mark, unit, heading)

    def _kept(self) -> Iterator[Row]:
        return (row for index, row in self._body() if index not in self._grid.skipped)

    def _body(self) -> Iterator[tuple[int, Row]]:
        """Without empty rows, and without the headings where a long table repeats them."""
        for index in range(self._matching.header + 1, len(self._grid.rows)):
            row = self._grid.rows[index]
            if row != self._header and any(cell != "" for cell in row):
                yield index, row

    def steps(self) -> Iterator[float]:
        """Fills `result`, and gives the share that is done after each row."""
        bad = self.result.bad
        for name, count in Counter(self._matching.fields.values()).items():
            if count > 1:
                letters = [column_letter(at) for at, one in self._matching.fields.items() if one == name]
                bad.append(
                    BadCell(f"Columns {' and '.join(letters)} are both {self._fields[name].spec.label}.")
                )
        if "name" not in self._columns:
            bad.append(BadCell(f"No column is the Name.{self._unread}"))
        if bad:
            self.result.rows = [ReadRow(index, "bad") for index, _ in self._body()]
            return
        for index, row in self._body():
            is_skipped = index in self._grid.skipped
            self.result.rows.append(ReadRow(index, "skipped") if is_skipped else self._read_row(index, row))
            yield index / len(self._grid.rows)
        if not self.result.rows:
            bad.append(BadCell("There are no rows under the headings."))

    def _note_fault(self, index: int, column: int, reason: str) -> None:
        label = self._formats[column].field.spec.label if column in self._formats else ""
        self.result.bad.append(BadCell(reason, index, column, label))

    def _read_row(self, index: int, row: Row) -> ReadRow:
        faults = len(self.result.bad)
        old = self._entry_named(index, row)
        values: dict[str, Any] = {}
        for column, form in self._formats.items():
            cell = _at(row, column)
            name = form.field.name
            if (index, column) in self._grid.failed:
                self._note_fault(
                    index, column, "Its formula gives an error, or was saved without its result."
                )
                continue
            # A cell that says what an export would say changes nothing, even where that text is ambiguous.
            if old and (name == "name" or _is_as_written(cell, form, old)):
                continue
            try:
                if (column, cell) not in self._values:
                    self._values[column, cell] = form.read(cell)
                values[name] = self._values[column, cell]
            except Refusal as refusal:
                is_alone = cell == "" and sum(one != "" for one in row) == 1
                advice = " If the row is only a subheading or a note, leave it out." if is_alone else ""
                self._note_fault(index, column, f"{refusal}{advice}")
        self._check_width(index, row)
        if (not old and self._lacking) or len(self.result.bad) > faults:
            return ReadRow(index, "bad")
        if not old:
            return ReadRow(index, "added", self._type(id=self._new_id(), order=self._last, **values))
        changed = tuple(self._columns[name] for name, value in values.items() if value != getattr(old, name))
        return ReadRow(index, "updated" if changed else "unchanged", replace(old, **values), changed)

    def _entry_named(self, index: int, row: Row) -> Entry | None:
        column = self._columns["name"]
        cell = _at(row, column)
        name = same_name(as_text(cell))
        name = name[1:] if name.startswith("'") and name[1:] in self._existing else name
        old = self._existing[name].popleft() if self._existing.get(name) else None
        if name and not old and name in self._seen:
            self._note_fault(index, column, f"“{as_text(cell)[:60]}” is also in row {self._seen[name] + 1}.")
        elif name in self._taken:
            self._note_fault(
                index, column, f"There is already a {self._type.noun} of this name, with a sheet of its own."
            )
        self._seen.setdefault(name, index)
        return old

    def _check_width(self, index: int, row: Row) -> None:
        """More cells than headings mean that a separator stands inside a cell, and has moved the rest."""
        for column in range(len(self._header), len(row) if self._header else 0):
            if row[column] != "" and column not in self._formats:
                advice = f"Put a cell that holds “{self._grid.separator}” in quotation marks."
                reason = f"“{as_text(row[column])[:40]}” has no heading."
                self._note_fault(
                    index, column, reason if self._grid.separator == "\t" else f"{reason} {advice}"
                )
                return

    @property
    def _unread(self) -> str:
        unread = unread_columns(self._grid, self._matching)[:_UNREAD_SHOWN]
        return f" These columns are not known: {', '.join(unread)}." if unread else ""

    @cached_property
    def _lacking(self) -> list[BadCell]:
        """The columns that a new entry cannot do without. They are reported once, when the first needs them."""
        needed = [
            one for one in self._fields.values() if one.default is MISSING and one.name not in self._columns
        ]
        lacking = [
            BadCell(f"No column is the {one.spec.label}, which a new {self._type.noun} needs.{self._unread}")
            for one in needed
        ]
        self.result.bad[:0] = lacking
        return lacking


def _at(row: Row, column: int) -> Cell:
    return row[column] if column < len(row) else ""


def _is_as_written(cell: Cell, form: CellFormat, entry: Entry) -> bool:
    return not form.is_number and cell == tidy(as_text(form.write(getattr(entry, form.field.name))))
