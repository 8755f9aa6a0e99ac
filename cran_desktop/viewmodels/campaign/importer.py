"""An import in the making: the cells, how they are matched, and what they would do."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.foes import FoeRow, importable
from cran_desktop.exchange.spreadsheets.grids import TOP_ROWS, Grid, Row, as_text, read_file, read_text
from cran_desktop.exchange.spreadsheets.headings import (
    Matching,
    best_grid,
    fitness,
    list_fields,
    list_names,
    match_grid,
    match_row,
    squeezed,
)
from cran_desktop.exchange.spreadsheets.importing import Import, Planner, ReadRow
from cran_desktop.exchange.spreadsheets.layouts import straightened
from cran_desktop.exchange.spreadsheets.names import GrowingNames
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.lists import shown_value
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace

_OLD_SHOWN = 24


class Importer(QObject):
    """`source` is a file or pasted text. With no `entry_type`, it goes to the list that it fits best.

    `slices.finished` says that `planned` is up to date.
    """

    def __init__(
        self, workspace: Workspace, source: Path | str, entry_type: type[Entry] | None = None
    ) -> None:
        super().__init__()
        self.workspace = workspace
        if workspace.campaign.info.for_player:
            raise Refusal("This is a player’s copy: only the GM changes the lists.")
        self.source = source
        self.lists = importable(workspace.system)
        self.grids = self._read()
        self.matching = Matching(-1, {})
        self.planned = Import()
        self.lacks_entries = self._adds = False
        self.extra: list[Entry] = []  # For other lists, such as the colleges of the spells.
        self.shown: list[list[str]] = []  # For each planned row, what its matched cells come to.
        self.slices = ChunkedJob(self)
        self.choose_list(entry_type or self._best_list())

    def _best_list(self) -> type[Entry]:
        """For the first worksheet that has any list's headings. The file's name settles a tie."""
        name = squeezed(self.source.stem) if isinstance(self.source, Path) else ""
        for grid in self.grids:
            fits = {one: (*fitness(one, grid), name in list_names(one)) for one in self.lists}
            if max(fits.values())[0]:
                return max(fits, key=fits.__getitem__)
        return self.lists[0]

    def _read(self) -> list[Grid]:
        if isinstance(self.source, Path):
            with about_file(self.source):
                return read_file(self.source, self._recognise)
        if not self.source.strip():
            raise Refusal(
                "There are no cells to paste. Copy some in a spreadsheet first, with their headings."
            )
        return [read_text(self.source, self._recognise)]

    def _recognise(self, row: Row) -> int:
        return max(len(match_row(one, row)) for one in self.lists)

    def choose_list(self, entry_type: type[Entry]) -> None:
        self.entry_type = entry_type
        self.choose_grid(best_grid(entry_type, self.grids))

    def choose_worksheet(self, grid: Grid) -> None:
        """One that is named after a list goes into that list."""
        named = (one for one in self.lists if squeezed(grid.title) in list_names(one))
        self.entry_type = next(named, self.entry_type)
        self.choose_grid(grid)

    def choose_grid(self, grid: Grid) -> None:
        self.worksheet = grid
        self.grid = straightened(self.entry_type, grid)
        self._match(match_grid(self.entry_type, self.grid))

    def read_again(self, pasted: str) -> None:
        """After the GM has corrected the spreadsheet. The matching stays if the headings do."""
        headings = self.headings
        matching = self.matching
        self.source = self.source if isinstance(self.source, Path) else pasted
        self.grids = self._read()
        same = (one for one in self.grids if one.title == self.grid.title)
        self.choose_grid(next(same, None) or best_grid(self.entry_type, self.grids))
        found = self.matching
        self.matching = matching
        self._match(matching if self.headings == headings else found)

    def skip_or_keep(self, index: int) -> None:
        """Leaves a row out, such as a subheading, or takes it in again."""
        self.grid = replace(self.grid, skipped=self.grid.skipped ^ {index})
        self._match(self.matching)

    def add_lacking(self, adds: bool) -> None:
        """Whether the colleges, skills and gear that the rows name are added where the campaign lacks them."""
        self._adds = adds
        self._match(self.matching)

    def choose_header(self, index: int) -> None:
        """-1 for no headings. Headings that match nothing leave the columns as they are."""
        found = match_row(self.entry_type, self.grid.rows[index]) if index >= 0 else {}
        self._match(Matching(index, found or self.matching.fields))

    def choose_field(self, column: int, name: str) -> None:
        """With no name the column is left out. A field moves here from any other column."""
        fields = {at: one for at, one in self.matching.fields.items() if at != column and one != name}
        if name:
            fields[column] = name
        self._match(replace(self.matching, fields=dict(sorted(fields.items()))))

    def _match(self, matching: Matching) -> None:
        self.matching = matching
        self.slices.start(self._plan())

    def _plan(self) -> Iterator[float]:
        names = GrowingNames(self.workspace.system, self.workspace.campaign, new_id if self._adds else None)
        foes = self.workspace.headings(Sheet, "foe") if issubclass(self.entry_type, FoeRow) else []
        planner = Planner(
            self.entry_type, self.grid, self.matching, names, new_id, [one.name for one in foes]
        )
        yield from (share / 2 for share in planner.steps())
        fields = {one.name: one for one in list_fields(self.entry_type)}
        formats = {at: CellFormat(fields[name], names) for at, name in self.matching.fields.items()}
        shown = []
        for read in planner.result.rows:
            shown.append([self._shown(read, at, form) for at, form in formats.items()])
            yield (1 + len(shown) / len(planner.result.rows)) / 2
        self.planned = planner.result
        self.shown = shown
        self.lacks_entries = names.lacks
        self.extra = list(names.made.values())

    def _shown(self, read: ReadRow, at: int, form: CellFormat) -> str:
        """As it is understood, with what it replaces; in a bad row, as it is written."""
        if read.entry is None:
            return "".join(map(as_text, self.grid.rows[read.index][at : at + 1]))
        text = shown_value(form, read.entry)
        if at not in read.changed:
            return text
        old = shown_value(form, self.workspace.campaign.entries[read.entry.id])
        return f"{shortened(old, _OLD_SHOWN) or 'none'} → {text or 'none'}"

    @property
    def headings(self) -> dict[int, str]:
        """For each column that holds anything: its heading, or with no headings its first cell."""
        found: dict[int, str] = {}
        for row in self.grid.rows[max(0, self.matching.header) :][:TOP_ROWS]:
            found = {at: as_text(cell) for at, cell in enumerate(row) if cell != ""} | found
        return dict(sorted(found.items()))

    @property
    def why_not(self) -> str:
        if self.slices.busy:
            return "The rows are still being read."
        if self.planned.bad:
            return "Nothing is imported while a cell is bad. Correct it, or leave its row or column out."
        return "" if self.planned.entries("added", "updated") else "The list already has all of this."

    def change(self) -> tuple[Campaign, Campaign] | None:
        """The campaign before and after, if any entry that a sheet could have would change."""
        updated = self.planned.entries("updated")
        campaign = self.workspace.campaign
        return (campaign, campaign.with_entries(updated)) if updated else None

    def apply(self) -> ScreenLink:
        """All of it, as one step. Returns where to see it."""
        if self.why_not:
            raise Refusal(self.why_not)
        entries = self.planned.entries("added", "updated")
        kind = self.entry_type
        place = ScreenLink("campaign", f"{kind_of(kind)}/{entries[0].id}")
        with self.workspace.step(f"importing {kind.plural.lower()}", place) as step:
            step.put(
                *self.extra,
                *(one.as_sheet(self.workspace.system) if isinstance(one, FoeRow) else one for one in entries),
            )
        return place
