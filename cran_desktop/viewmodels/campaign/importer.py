"""An import in the making: the cells, the GM's answers about them, and what they would do."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.spreadsheet import list_formats, read_spreadsheet
from cran_desktop.exchange.spreadsheets.foes import FoeRow
from cran_desktop.exchange.spreadsheets.grids import Grid, Row
from cran_desktop.exchange.spreadsheets.importing import ImportPlan, Planner
from cran_desktop.exchange.spreadsheets.matching import best_grid, fitness
from cran_desktop.exchange.spreadsheets.names import GrowingNames
from cran_desktop.exchange.spreadsheets.questions import Answers, Question
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.exchange.spreadsheets.sources import read_text
from cran_desktop.exchange.spreadsheets.vocabulary import squeezed
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.entry_edits import GM_ONLY
from cran_desktop.viewmodels.campaign.entry_usage import EntryUsage
from cran_desktop.viewmodels.campaign.import_preview import (
    MatchingState,
    Previewer,
    PreviewState,
    matched_columns,
)
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace


class Importer(QObject):
    """The import of a file or of pasted text, into the list of one `kind` or else the list that it fits best.

    `changed` is sent when `matching` is new after a verb, and again when the `job` has brought `preview` up to date.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace, source: Path | str, kind: str = "") -> None:
        super().__init__()
        if workspace.campaign.info.for_player:
            raise Refusal(GM_ONLY)
        self._workspace = workspace
        self._lists = list_formats(workspace.system)
        self._source = source
        self._grids = self._read(source)
        self._adds_missing = False
        self._plan = ImportPlan()
        self._missing: list[Entry] = []  # For other lists, which the rows name.
        self.is_file = isinstance(source, Path)
        self.title = f"Import {source.name}" if isinstance(source, Path) else "Paste cells"
        self.preview = PreviewState()
        self.usage = EntryUsage(workspace, self, "No sheet’s numbers change.")
        self.job = ChunkedJob(self)
        self.job.finished.connect(self.changed)
        self.choose_list(kind if kind in self._lists else self._best_kind())

    def _read(self, source: Path | str) -> list[Grid]:
        if isinstance(source, Path):
            with about_file(source):
                return read_spreadsheet(source, self._count_known)
        if not source.strip():
            raise Refusal(
                "There are no cells to paste. Copy some in a spreadsheet first, with their headings."
            )
        return read_text(source, self._count_known)

    def _count_known(self, row: Row) -> int:
        return max(one.headings.count_known(row) for one in self._lists.values())

    def _best_kind(self) -> str:
        """The list that the first worksheet with any known headings fits best. The file's name settles a tie."""
        name = squeezed(self._source.stem) if isinstance(self._source, Path) else ""
        for grid in self._grids:
            fits = {
                kind: (*fitness(one.headings, grid), name in one.headings.list_names)
                for kind, one in self._lists.items()
            }
            best = max(fits, key=fits.__getitem__)
            if fits[best][0]:
                return best
        return next(iter(self._lists))

    def choose_list(self, kind: str) -> None:
        self._kind = kind
        self._grid = best_grid(self._lists[kind].headings, self._grids)
        self._read_with(Answers())

    def choose_worksheet(self, number: int) -> None:
        """Reads another worksheet. One that is named after a list goes into that list."""
        self._grid = self._grids[number]
        title = squeezed(self._grid.title)
        self._kind = next(
            (kind for kind, one in self._lists.items() if title in one.headings.list_names), self._kind
        )
        self._read_with(Answers())

    def read_again(self, pasted: str) -> None:
        """Reads the corrected spreadsheet. If its headings are the same, so are the answers, except on rows."""
        self._grids = self._read(self._source if self.is_file else pasted)
        before = self._grid
        same = [grid for grid in self._grids if grid.title == before.title]
        self._grid = best_grid(self._lists[self._kind].headings, same or self._grids)
        header = max(0, self._reading.matching.header)
        is_alike = self._grid.rows[header : header + 1] == before.rows[header : header + 1]
        self._read_with(replace(self._answers, left_out={}) if is_alike else Answers())

    def choose_header_row(self, number: int) -> None:
        """Counts from 1, with 0 for none. Headings that match nothing leave the columns as they are."""
        header = min(number, len(self._grid.rows)) - 1
        is_known = self._lists[self._kind].headings.count_known(self._grid.headings(header)) > 0
        self._read_with(
            replace(self._answers, header=header, columns={} if is_known else self._reading.matching.fields)
        )

    def choose_field(self, column: int, name: str) -> None:
        """Says which field a column is, or with "" leaves it out. The field moves here from any other column."""
        others = {at: "" for at, field in self._reading.matching.fields.items() if field == name}
        self._add_answers(Answers(columns=others | {column: name}))

    def is_left_out(self, row_key: str) -> bool:
        return bool(row_key) and int(row_key) in self._reading.grid.skipped

    def leave_out_or_take_in(self, row_key: str) -> None:
        self._add_answers(Answers(left_out={int(row_key): not self.is_left_out(row_key)}))

    def answer(self, question: Question, answer: str) -> None:
        """Settles a question with the label of one of its choices, or with a worth as it was typed."""
        if not question.choices:
            self._add_answers(Answers(worths={question.unit: answer}))
        # What an earlier choice said about columns no longer holds.
        concerned = {column for choice in question.choices for column in choice.answers.columns}
        kept = {column: name for column, name in self._answers.columns.items() if column not in concerned}
        for choice in question.choices:
            if choice.label == answer:
                self._read_with(replace(self._answers, columns=kept).plus(choice.answers))

    def add_missing(self, adds: bool) -> None:
        """Says whether entries that the rows name are added to their own lists, where the campaign lacks them."""
        self._adds_missing = adds
        self._read_with(self._answers)

    def row_of_fault(self, fault_key: str) -> str:
        """The key of the preview's row that a bad cell is in, or ""."""
        row = self._plan.bad[int(fault_key)].row
        return "" if row is None else str(row)

    def _add_answers(self, later: Answers) -> None:
        self._read_with(self._answers.plus(later))

    def _read_with(self, answers: Answers) -> None:
        self._answers = answers
        self._reading = Reading(self._lists[self._kind], self._grid, answers)
        self.matching = MatchingState(
            lists=tuple((kind, one.entry_type.plural) for kind, one in self._lists.items()),
            kind=self._kind,
            worksheets=tuple(grid.title for grid in self._grids),
            worksheet=next(at for at, grid in enumerate(self._grids) if grid is self._grid),
            header_row=self._reading.matching.header + 1,
            last_row=len(self._grid.rows),
            fields=tuple((name, field.spec.label) for name, field in self._reading.format.fields.items()),
            columns=matched_columns(self._reading),
        )
        self.job.start(self._work())
        self.changed.emit()

    def _work(self) -> Iterator[float]:
        """Plans the import and words its preview, giving the share that is done."""
        workspace = self._workspace
        campaign = workspace.campaign
        names = GrowingNames(workspace.system, campaign, new_id if self._adds_missing else None)
        is_foes = issubclass(self._reading.format.entry_type, FoeRow)
        taken = [foe.name for foe in workspace.headings(Sheet, "foe")] if is_foes else []
        planner = Planner(self._reading, names, new_id, taken)
        yield from (share / 2 for share in planner.steps())

        previewer = Previewer(self._reading, planner.plan, names)
        rows = []
        for row in previewer.rows():
            rows.append(row)
            yield (1 + len(rows) / len(planner.plan.rows)) / 2
        self._plan = planner.plan
        self._missing = list(names.made.values())
        self.preview = previewer.state(rows, self.matching.columns)
        change = (
            (campaign, campaign.with_entries(self._plan.entries("updated"))) if self.preview.updates else None
        )
        self.usage.survey(change=change)

    @property
    def why_not_import(self) -> str:
        if self.job.busy:
            return "The rows are still being read."
        if self._plan.open_questions:
            return "Answer the questions first."
        if self._plan.bad:
            return "Nothing is imported while a cell is bad. Correct it, or leave its row or column out."
        return "" if self._plan.entries("added", "updated") else "The list already has all of this."

    def apply(self) -> str:
        """Imports all of it as one step, and shows its first entry. Returns what to tell the GM."""
        if self.why_not_import:
            raise Refusal(self.why_not_import)
        entries = self._plan.entries("added", "updated")
        plural = self._reading.format.entry_type.plural
        system = self._workspace.system
        place = ScreenLink("campaign", f"{self._kind}/{entries[0].id}")
        with self._workspace.step(
            message("undo.entry.import", "importing {list:lower}", list=plural), place
        ) as step:
            step.put(*self._missing)
            step.put(*(entry.as_sheet(system) if isinstance(entry, FoeRow) else entry for entry in entries))
        self._workspace.revealed.emit(place)
        added = len(self._plan.entries("added"))
        return f"{plural}: {added:,} added, {len(entries) - added:,} updated."
