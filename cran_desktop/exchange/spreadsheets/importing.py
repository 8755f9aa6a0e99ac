"""What importing a grid would do to a list. Nothing is changed here."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.grids import Cell, Row, as_text, cell_at, column_letter, quoted, tidy
from cran_desktop.exchange.spreadsheets.matching import unread_columns
from cran_desktop.exchange.spreadsheets.names import Names, same_name
from cran_desktop.exchange.spreadsheets.questions import Question, Undecided, listed, rows_named
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.model.condition_types import check_no_circle
from cran_desktop.rules.model.records import Entry, kind_of

Fate = Literal["added", "updated", "unchanged", "bad", "waiting", "skipped"]
LONGEST_REACH = 3.1  # Metres: a little over 10 ft.
_UNREAD_SHOWN = 8


@dataclass(frozen=True)
class BadCell:
    """A cell that cannot be read, and why. Rows and columns count from 0; a fault of the whole table has neither."""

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
    """What becomes of one row. `changed` names the fields in which an updated entry differs.

    A row is "waiting" while a question about it, or about its `undecided` columns, is open.
    """

    index: int
    fate: Fate
    entry: Entry | None = None
    changed: tuple[str, ...] = ()
    undecided: tuple[int, ...] = ()


@dataclass
class ImportPlan:
    """All that an import would do. It may go ahead only with no bad cell and no open question."""

    rows: list[ReadRow] = field(default_factory=list)
    bad: list[BadCell] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What was read otherwise than it is written.
    fields: list[str] = field(default_factory=list)  # Those that the rows give.

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    def entries(self, *fates: Fate) -> list[Entry]:
        return [row.entry for row in self.rows if row.entry and row.fate in fates]


def plan_import(reading: Reading, names: Names, new_id: Callable[[], str]) -> ImportPlan:
    """The whole plan at once."""
    planner = Planner(reading, names, new_id)
    for _ in planner.steps():
        pass
    return planner.plan


class Planner:
    """Makes the plan a row at a time. Rows meet entries by name, and a field with no column keeps its value.

    `taken` are names that the list has, and that a row may not replace.
    """

    def __init__(
        self, reading: Reading, names: Names, new_id: Callable[[], str], taken: Iterable[str] = ()
    ) -> None:
        self._reading = reading
        self._type = reading.format.entry_type
        self._fields = reading.format.fields
        self._new_id = new_id
        self._taken = set(map(same_name, taken))
        self._readers = reading.cell_readers(names)
        self._columns: dict[str, list[int]] = {}
        for column, name in reading.matching.fields.items():
            self._columns.setdefault(name, []).append(column)
        self._values: dict[tuple[int, Cell], Any] = {}  # Long lists repeat most of their cells.
        # A list may hold one name twice; the rows of that name then meet its entries in order.
        self._existing: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in names.campaign.entries.values():
            if type(entry) is self._type:
                self._existing[same_name(entry.name)].append(entry)
        self._last_order = max((one.order for same in self._existing.values() for one in same), default=0)
        self._first_rows: dict[str, int] = {}
        self._reach_rows: list[int] = []
        questions = reading.doubts.questions.values()
        offered = [choice.answers for one in questions if one.is_open for choice in one.choices]
        self._doubted_columns = [at for at in self._readers if any(at in one.columns for one in offered)]
        self._doubted_rows = {index for one in offered for index in one.left_out}
        self._entries = names.campaign.entries
        self._coming = self._rows_to_name()
        names.expect(self._coming.values())
        self.plan = ImportPlan(fields=list(self._columns))

    def _rows_to_name(self) -> dict[str, Entry]:
        """Where a column names entries of this very list: a bare entry for each new row, by its name."""
        kind = kind_of(self._type)
        if "name" not in self._columns or not any(
            kind in self._fields[one].spec.refers for one in self._columns
        ):
            return {}
        grid = self._reading.grid
        rows = (row for index, row in grid.body(self._reading.matching.header) if index not in grid.skipped)
        names = (as_text(cell_at(row, self._columns["name"][0]))[:MAX_NAME] for row in rows)
        return {
            same_name(name): Entry(id=self._new_id(), name=name, kind=kind)
            for name in names
            if name.strip() and same_name(name) not in self._existing
        }

    def steps(self) -> Iterator[float]:
        """Fills `plan`, and gives the share that is done after each row."""
        grid = self._reading.grid
        plan = self.plan
        plan.bad += map(BadCell, self._faults_of_columns())
        is_readable = not plan.bad
        for index, row in grid.body(self._reading.matching.header):
            if index in grid.skipped:
                plan.rows.append(ReadRow(index, "skipped"))
            else:
                plan.rows.append(self._read_row(index, row) if is_readable else ReadRow(index, "bad"))
            yield index / len(grid.rows)
        if is_readable and not plan.rows:
            plan.bad.append(BadCell("There are no rows under the headings."))
        try:
            check_no_circle([*self._entries.values(), *plan.entries("added", "updated")])
        except Refusal as refusal:
            plan.bad.append(BadCell(str(refusal)))
        plan.questions += self._reading.doubts.questions.values()
        plan.notes += self._reading.doubts.notes.values()
        if self._reach_rows:
            plan.notes.append(
                f"A range of up to 3 m is read as a reach in melee: {rows_named(self._reach_rows)}."
            )
            if "reach" not in plan.fields:
                plan.fields.insert(plan.fields.index("max_range"), "reach")

    def _faults_of_columns(self) -> Iterator[str]:
        for name, columns in self._columns.items():
            spec = self._fields[name].spec
            if len(columns) > 1 and not spec.long:
                yield f"Columns {listed(map(column_letter, columns))} cannot all be the {spec.label}."
        if "name" not in self._columns:
            yield f"No column is the Name.{self._unread}"

    def _note_fault(self, index: int, column: int, reason: str) -> None:
        label = self._readers[column].form.field.spec.label if column in self._readers else ""
        self.plan.bad.append(BadCell(reason, index, column, label))

    def _read_row(self, index: int, row: Row) -> ReadRow:
        faults = len(self.plan.bad)
        old = self._entry_named(index, row)
        values, undecided = self._read_cells(index, row, old)
        self._check_width(index, row)
        if (not old and self._lacking) or len(self.plan.bad) > faults:
            return ReadRow(index, "bad")
        undecided += self._doubted_columns
        if undecided or index in self._doubted_rows:
            return ReadRow(index, "waiting", undecided=tuple(undecided))
        if self._has_reach_as_range(row, values, old):
            values |= {"reach": values["max_range"], "max_range": 0.0}
            self._reach_rows.append(index)
        try:
            return self._made(index, values, old)
        except Refusal as refusal:
            # Each cell can be read, but together they make no entry.
            self.plan.bad.append(BadCell(f"Row {index + 1}: {refusal}"))
            return ReadRow(index, "bad")

    def _made(self, index: int, values: dict[str, Any], old: Entry | None) -> ReadRow:
        """The row as a new entry, or as a change to the `old` one."""
        if not old:
            coming = self._coming.get(same_name(values["name"]))
            new_id = coming.id if coming else self._new_id()
            return ReadRow(index, "added", self._type(id=new_id, order=self._last_order, **values))
        changed = tuple(name for name, value in values.items() if value != getattr(old, name))
        return ReadRow(index, "updated" if changed else "unchanged", replace(old, **values), changed)

    def _read_cells(self, index: int, row: Row, old: Entry | None) -> tuple[dict[str, Any], list[int]]:
        """A row's values by field, and the columns that wait for an answer. Bad cells are noted."""
        values = {}
        undecided = []
        failed = self._reading.grid.failed
        for name, columns in self._columns.items():
            column = columns[0]
            reader = self._readers[column]
            cell = cell_at(row, column)
            if len(columns) > 1:
                cell = "\n".join(filter(None, (as_text(cell_at(row, at)) for at in columns)))
            if failed and any((index, at) in failed for at in columns):
                self._note_fault(
                    index, column, "Its formula gives an error, or was saved without its result."
                )
                continue
            # A cell that says what an export would say changes nothing, even where that text is ambiguous.
            if old and (name == "name" or _is_as_written(cell, reader.form, old)):
                continue
            try:
                if (column, cell) not in self._values:
                    self._values[column, cell] = reader.read(cell)
                values[name] = self._values[column, cell]
            except Undecided:
                undecided.append(column)
            except Refusal as refusal:
                is_alone = cell == "" and len(row) - row.count("") == 1
                advice = " If the row is only a subheading or a note, leave it out." if is_alone else ""
                self._note_fault(index, column, f"{refusal}{advice}")
        return values, undecided

    def _has_reach_as_range(self, row: Row, values: dict[str, Any], old: Entry | None) -> bool:
        """Whether a row's range is too short to be one, and nothing else says that it is meant."""
        distance = values.get("max_range", 0)
        if "reach" not in self._fields or not 0 < distance <= LONGEST_REACH:
            return False
        gives_reach = any(cell_at(row, column) != "" for column in self._columns.get("reach", ()))
        is_other_reach = gives_reach and values["reach"] != distance
        is_thrown = any(values.get(one, getattr(old, one, None)) for one in ("thrown", "area"))
        return not (is_other_reach or is_thrown or (gives_reach and getattr(old, "max_range", 0) == distance))

    def _entry_named(self, index: int, row: Row) -> Entry | None:
        """The entry that a row updates, if any. A name that is given twice, or is taken, is noted as bad."""
        column = self._columns["name"][0]
        cell = cell_at(row, column)
        name = same_name(as_text(cell))
        if name.startswith("'") and name[1:] in self._existing:
            name = name[1:]
        old = self._existing[name].popleft() if self._existing.get(name) else None
        if name and not old and name in self._first_rows:
            self._note_fault(index, column, f"{quoted(cell)} is also in row {self._first_rows[name] + 1}.")
        elif name in self._taken:
            self._note_fault(
                index, column, f"There is already a {self._type.noun} of this name, with a sheet of its own."
            )
        self._first_rows.setdefault(name, index)
        return old

    def _check_width(self, index: int, row: Row) -> None:
        """Notes a cell beyond the headings: a separator may stand inside a cell, and have moved the rest."""
        reading = self._reading
        if not reading.headings:
            return
        for column in range(len(reading.headings), len(row)):
            if (
                row[column] != ""
                and column not in self._readers
                and column not in reading.doubts.answers.columns
            ):
                reason = f"{quoted(row[column])} has no heading."
                if reading.grid.separator in (",", ";"):
                    reason += f" Put a cell that holds “{reading.grid.separator}” in quotation marks."
                self._note_fault(index, column, reason)
                return

    @property
    def _unread(self) -> str:
        unread = unread_columns(self._reading.grid, self._reading.matching)[:_UNREAD_SHOWN]
        return f" These columns are not known: {', '.join(unread)}." if unread else ""

    @cached_property
    def _lacking(self) -> list[BadCell]:
        """The columns that a new entry cannot do without. They are reported once, when the first needs them."""
        lacking = [
            BadCell(f"No column is the {one.spec.label}, which a new {self._type.noun} needs.{self._unread}")
            for one in self._fields.values()
            if one.default is MISSING and one.name not in self._columns
        ]
        self.plan.bad[:0] = lacking
        return lacking


def _is_as_written(cell: Cell, form: CellFormat, entry: Entry) -> bool:
    return not form.is_number and cell == tidy(as_text(form.write(getattr(entry, form.field.name))))
