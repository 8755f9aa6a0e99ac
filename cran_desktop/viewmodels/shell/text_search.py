"""Finding words in all that is written: notes, descriptions, fights, handouts and the journal."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from cran_desktop.exchange.notes import plain_text
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.text import first_match, folded, folded_once, shortened
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.rules.model.sheet_walk import one_offs_of
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.storage.failures import LibraryFailure
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import OVERVIEW_LINK
from cran_desktop.viewmodels.campaign.entry_rows import is_shown
from cran_desktop.viewmodels.session import places
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace

SHORTEST_QUERY = 2
MOST_PASSAGES = 50  # And as many lines of the journal.
_LETTERS_BEFORE = 24
_LONGEST_EXCERPT = 160
_LONGEST_NAME = 28


@dataclass(frozen=True)
class Passage:
    """A text, `where` it is in words, and the `place` that shows it. `part` says which of that place's texts it is."""

    text: str
    where: str
    place: ScreenLink
    part: str = ""

    def excerpt(self, query: str) -> str:
        """The line that has the query, from a little before it."""
        start, _ = first_match(query, self.text)
        line = self.text[self.text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
        line = plain_text(line) if len(line) < 10 * _LONGEST_EXCERPT else line
        start, _ = first_match(query, line)
        cut = (
            line.find(" ", start - _LETTERS_BEFORE, start) + 1 or start if start > 2 * _LETTERS_BEFORE else 0
        )
        return shortened(("…" if cut else "") + line[cut:], _LONGEST_EXCERPT)


class TextSearch(QObject):
    """Searches a slice at a time, so that typing never waits, and sends `changed` as it has `found` more.

    It begins to read as soon as it is made. A library that cannot be read is told of as the `problem`.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._has_journal = not workspace.campaign.info.for_player
        self._unread = _passages(workspace)
        self._read: list[tuple[Passage, str]] = []
        self.query = ""
        self.found: list[Passage] = []
        self.problem = ""
        self._told = 0
        self._job = ChunkedJob(self)
        self._job.progressed.connect(self._tell_of_more)
        self._job.finished.connect(self.changed)
        self.search("")

    @property
    def busy(self) -> bool:
        return self._job.busy

    def search(self, query: str) -> None:
        self.query = query.strip() if len(query.strip()) >= SHORTEST_QUERY else ""
        self.found = []
        self._told = 0
        self._job.start(self._work())

    def stop(self) -> None:
        self._job.stop()

    def _tell_of_more(self) -> None:
        if len(self.found) > self._told:
            self._told = len(self.found)
            self.changed.emit()

    def _work(self) -> Iterator[float]:
        try:
            for passage in self._unread:
                self._read.append((passage, folded_once(passage.text)))
                yield 0
            words = folded(self.query).split()
            for passage, text in self._read if words else ():
                if len(self.found) < MOST_PASSAGES and all(word in text for word in words):
                    self.found.append(passage)
            if self._has_journal:
                yield from self._search_journal()
        except LibraryFailure as failure:
            self.problem = str(failure)

    def _search_journal(self) -> Iterator[float]:
        log = self._workspace.log_search
        if not self.query:
            yield from (0 for _ in log.pages())
            return
        for lines in log.find(self.query, MOST_PASSAGES):
            self.found += [
                Passage(one.text, f"Journal, evening {one.evening}", places.of_line(one.evening, one.number))
                for one in lines
            ]
            yield 0


def _passages(workspace: Workspace) -> Iterator[Passage]:
    """Every text but the journal, with what was written in play before the campaign's lists."""

    def texts(shelf: str, field: str) -> Iterator[tuple[str, str, str]]:
        for heading, text in workspace.library.texts(workspace.id, shelf, field):
            yield heading.id, shortened(heading.name, _LONGEST_NAME), text

    owners = (*PLAYERS_ROLES, "stash")
    sheets = {one.id: shortened(one.name, _LONGEST_NAME) for one in workspace.headings(Sheet, *owners, "foe")}
    for shelf, field, part, title in (
        (GmNotes.shelf, "text", "gm_notes", "your notes"),
        (Sheet.shelf, "notes", "notes", "notes"),
        (Sheet.shelf, "description", "", "description"),
        (Sheet.shelf, "player", "", "player"),
    ):
        for key, _, text in texts(shelf, field):
            if key in sheets:
                yield Passage(text, f"{sheets[key]}, {title}", ScreenLink("characters", key), part)
    for sheet in (one for role in owners for one in workspace.sheets(role)):
        for _, thing in one_offs_of(sheet):
            place = ScreenLink("characters", sheet.id)
            yield Passage(
                f"{thing.name}: {thing.description}".strip(": "), f"{sheets[sheet.id]}, gear", place, "gear"
            )
    for key, name, text in texts(Fight.shelf, "notes"):
        yield Passage(text, f"{name}, notes", ScreenLink("fight", key), "notes")
    for field in ("title", "story"):
        for key, _, text in texts(EveningNotes.shelf, field):
            yield Passage(text, f"Evening {key}, {field}", places.of_recap(key))
    for key, name, text in texts(Handout.shelf, "text"):
        yield Passage(text, f"{name}, handout", places.of_handout(key))
    info = workspace.campaign.info
    yield Passage(info.description, "The campaign", OVERVIEW_LINK)
    for entry in workspace.campaign.entries.values():
        if entry.description and is_shown(entry, info):
            where = f"{shortened(entry.name, _LONGEST_NAME)}, {entry.noun}"
            yield Passage(entry.description, where, ScreenLink("campaign", entry.id))
