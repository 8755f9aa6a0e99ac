"""What the preview of an import shows: how the columns are matched, and what becomes of each row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from cran_desktop.exchange.spreadsheets.grids import TOP_ROWS, as_text, cell_at, column_letter
from cran_desktop.exchange.spreadsheets.importing import ImportPlan, ReadRow
from cran_desktop.exchange.spreadsheets.matching import filled_columns
from cran_desktop.exchange.spreadsheets.names import GrowingNames
from cran_desktop.exchange.spreadsheets.questions import Question
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.campaign.entry_rows import shown_value
from cran_desktop.viewmodels.campaign.list_page import Rows
from cran_desktop.viewmodels.shared.rows import Row

_LEADING = 2  # The preview's own columns: the row's number and its fate.
_OLD_SHOWN = 24
_CELL_SHOWN = 200
_MISSING_SHOWN = 50
# Each fate's word and tone.
_FATES = {
    "added": ("add", "good"),
    "updated": ("update", "accent"),
    "unchanged": ("same", "muted"),
    "waiting": ("waits", "warn"),
    "bad": ("⚠ bad", "harm"),
    "skipped": ("left out", "warn"),
}


class MatchedColumn(NamedTuple):
    """A column that holds something, with its `field`, which is "" if it is left out."""

    number: int
    letter: str
    heading: str
    field: str


@dataclass(frozen=True)
class MatchingState:
    """What goes where. `header_row` counts from 1, and is 0 for none; `lists` and `fields` are keys with labels."""

    lists: tuple[tuple[str, str], ...]
    kind: str
    worksheets: tuple[str, ...]
    worksheet: int
    header_row: int
    last_row: int
    fields: tuple[tuple[str, str], ...]
    columns: tuple[MatchedColumn, ...]


@dataclass(frozen=True)
class PreviewState:
    """What the import would do. Each of the `totals` is a text and its tone."""

    headers: tuple[str, ...] = ("Row", "")
    rows: Rows = ()
    faults: Rows = ()
    questions: tuple[Question, ...] = ()
    notes: tuple[str, ...] = ()
    totals: tuple[tuple[str, str], ...] = ()
    lacks_entries: bool = False  # Whether the rows name entries that could be added to other lists.
    also_added: str = ""
    updates: bool = False


def matched_columns(reading: Reading) -> tuple[MatchedColumn, ...]:
    """Each column under its heading, or with none under its first cell."""
    grid = reading.grid
    header = reading.matching.header
    top = [reading.headings, *(row for _, row in islice(grid.body(header), TOP_ROWS))]
    headed = {index for index, cell in enumerate(reading.headings) if cell != ""}
    columns = []
    for index in sorted(headed | filled_columns(grid, header)):
        heading = next((as_text(row[index]) for row in top if cell_at(row, index) != ""), "")
        field = reading.matching.fields.get(index, "")
        columns.append(
            MatchedColumn(index, column_letter(index), " ".join(heading[:_CELL_SHOWN].split()), field)
        )
    return tuple(columns)


class Previewer:
    """Words a plan for the preview, a row at a time."""

    def __init__(self, reading: Reading, plan: ImportPlan, names: GrowingNames) -> None:
        self._reading = reading
        self._plan = plan
        self._names = names
        self._formats = reading.format.cell_formats(names)
        self._columns = {name: column for column, name in reversed(list(reading.matching.fields.items()))}
        self._reasons = {(bad.row, bad.column): bad.reason for bad in plan.bad}

    def rows(self) -> Iterator[Row]:
        return map(self._row, self._plan.rows)

    def _row(self, read: ReadRow) -> Row:
        word, tone = _FATES[read.fate]
        cells = [str(read.index + 1), word]
        tones = {0: "muted", 1: tone}
        tips = {}
        for place, name in enumerate(self._plan.fields, _LEADING):
            text = self._text(read, name)[:_CELL_SHOWN].replace("\n", " ")
            column = self._columns.get(name, -1)
            if reason := self._reasons.get((read.index, column)):
                text = f"⚠ {text}"
                tips[place] = reason
                tones[place] = "harm"
            elif column in read.undecided:
                text = f"{text} ?"
                tones[place] = "warn"
            elif name in read.changed:
                tones[place] = "accent"
            cells.append(text)
        return Row(str(read.index), tuple(cells), tips, tones, muted=read.fate == "skipped")

    def _text(self, read: ReadRow, name: str) -> str:
        """A field as it is understood, with what it replaces; in a row that was not read, as it is written."""
        if read.entry is None:
            row = self._reading.grid.rows[read.index]
            return as_text(cell_at(row, self._columns[name])) if name in self._columns else ""
        text = shown_value(self._formats[name], read.entry)
        if name not in read.changed:
            return text
        old = shown_value(self._formats[name], self._names.campaign.entries[read.entry.id])
        return f"{shortened(old, _OLD_SHOWN) or 'none'} → {text or 'none'}"

    def state(self, rows: Sequence[Row], columns: Sequence[MatchedColumn]) -> PreviewState:
        """The whole preview. The list of bad cells and the notes wait until the questions are answered."""
        plan = self._plan
        is_asking = bool(plan.open_questions)
        faults = tuple(Row(str(at), (f"⚠ {bad}",), tones={0: "harm"}) for at, bad in enumerate(plan.bad))
        made = list(self._names.made.values())
        named = ", ".join(f"{entry.name} ({entry.noun})" for entry in made[:_MISSING_SHOWN])
        return PreviewState(
            headers=("Row", "", *(self._formats[name].field.spec.label for name in plan.fields)),
            rows=tuple(rows),
            faults=() if is_asking else faults,
            questions=tuple(plan.questions),
            notes=() if is_asking else tuple(plan.notes),
            totals=self._totals(sum(not column.field for column in columns)),
            lacks_entries=self._names.lacks,
            also_added=f"{len(made):,}: {named}" if made else "",
            updates=not (plan.bad or is_asking) and any(row.changed for row in plan.rows),
        )

    def _totals(self, columns_left_out: int) -> tuple[tuple[str, str], ...]:
        fates = Counter(row.fate for row in self._plan.rows)
        totals = (
            (fates["added"], f"{fates['added']:,} to add", "good"),
            (fates["updated"], f"{fates['updated']:,} to update", "accent"),
            (fates["unchanged"], f"{fates['unchanged']:,} unchanged", "plain"),
            (fates["waiting"], f"{fates['waiting']:,} waiting for an answer", "warn"),
            (fates["bad"], counted(fates["bad"], "bad row"), "harm"),
            (fates["skipped"], f"{counted(fates['skipped'], 'row')} left out", "warn"),
            (columns_left_out, f"{counted(columns_left_out, 'column')} left out", "warn"),
        )
        return tuple((text, tone) for count, text, tone in totals if count)
