"""The journal: the log of one game evening at a time."""

from dataclasses import dataclass

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import UndoStep
from cran_desktop.viewmodels.log.reader import PAGE
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class JournalState:
    """Which page is open. `lines` selects its part of the log, and `people` are the ids and names to filter by."""

    evenings: Selection
    lines: LogFilter
    title: str
    people: tuple[tuple[str, str], ...]


class JournalModel:
    """Turns the journal's pages, and writes notes. Any step turns back to this evening, where it was written."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        self.workspace = workspace
        self._preferences = preferences
        self._evening = Evening(workspace)
        self._turned_to = 0
        self._up_to: int | None = None
        self._turned_after: UndoStep | None = None

    def state(self) -> JournalState:
        if self.workspace.history.to_undo != self._turned_after:
            self._turned_to = 0
            self._up_to = None
        shown = self._turned_to or self._evening.number
        return JournalState(
            evenings=self._evening.pages(shown),
            lines=LogFilter(evening=shown, up_to=self._up_to),
            title=f"{self.workspace.campaign.info.name}, evening {shown}",
            people=tuple((one.id, one.name) for one in self.workspace.headings(Sheet, "party")),
        )

    def turn_to(self, evening: int, line: int | None = None) -> None:
        """Turns to the end of an evening, or to the lines round the one with that number."""
        self._turned_to = evening
        self._up_to = None
        if line is not None:
            latest = self.workspace.lines(LogFilter(evening=evening), 1)
            if latest and latest[0].number > line + PAGE // 2:
                self._up_to = line + PAGE // 2
        self._turned_after = self.workspace.history.to_undo

    def begin_next_evening(self) -> None:
        self._evening.begin_next()

    @property
    def notes_are_secret(self) -> bool:
        """True until the GM says otherwise, since a note typed in haste may be on the players' screen at once."""
        return self._preferences.get("secret_notes", True)

    def set_notes_secret(self, secret: bool) -> None:
        self._preferences.set("secret_notes", secret)

    def add_note(self, text: str) -> None:
        self._evening.add_note(text, self.notes_are_secret)

    def heading_of(self, line: StoredLogLine) -> str:
        """The heading that a line stands under: its fight and round, if it has them."""
        if not line.fight:
            return "At the table"
        fight = self.workspace.find(Fight, line.fight)
        name = fight.name if fight else "A fight"
        return f"{name} · round {line.round}" if line.round else name
