"""The Recap tool: an evening's title, date and story, and the recap that is sent round."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QDate, QLocale, Qt

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.interface.document import Document, Prose
from cran_desktop.exchange.notes import NoteLine, Run
from cran_desktop.exchange.printouts.as_markdown import markdown_of, write_markdown
from cran_desktop.exchange.printouts.recap import recap
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.rules.model.writings import EveningNotes
from cran_desktop.storage.history import ScreenLink, UndoStep
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import places
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

# With the month by name or the year first, since 3/4 is a different day in different countries.
_DATE_FORMS = ("d MMMM yyyy", "d MMM yyyy", "MMMM d yyyy", "MMM d yyyy", "yyyy-M-d")


@dataclass(frozen=True)
class RecapState:
    """The chosen evening's own words, and the `lines` of its recap, which are only a heading while it `is_empty`."""

    evenings: Selection
    title: str
    date: str
    story: str
    lines: tuple[NoteLine, ...]
    is_empty: bool


class RecapModel(ToolModel[RecapState]):
    """The recap of this evening, or of an earlier one that is chosen."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self._chosen = (0, 0)  # The evening, and the one that was being played when it was chosen.
        self._public_lines: dict[int, list[StoredLogLine]] = {}
        self._read_after: UndoStep | None = None

    @property
    def number(self) -> int:
        present = self.workspace.campaign.info.evening
        chosen, during = self._chosen
        return chosen if during == present else present

    def reveal(self, key: str) -> None:
        present = self.workspace.campaign.info.evening
        if key.isdecimal() and 1 <= int(key) <= present:
            self._chosen = (int(key), present)
            self.changed.emit()

    def state(self) -> RecapState:
        notes = self._notes()
        document = self.document()
        return RecapState(
            evenings=Evening(self.workspace).pages(self.number),
            title=notes.title,
            date=self._date(),
            story=notes.story,
            lines=tuple(_as_note(document)),
            is_empty=not document.blocks,
        )

    def document(self) -> Document:
        """The recap. Nothing secret or hidden is in it."""
        workspace = self.workspace
        party = {one.id for one in workspace.headings(Sheet, *PLAYERS_ROLES)}
        return recap(workspace.campaign, self._notes(), self._date(), self._lines(), party, self._scene_of)

    def set_title(self, title: str) -> None:
        title = title.strip()
        name = f"{self.number} · {title}"[:MAX_NAME] if title else f"Evening {self.number}"
        self._store("title", replace(self._notes(), title=title, name=name))

    def set_date(self, typed: str) -> None:
        """With nothing typed, the evening has the date of its first line again."""
        words = " ".join(typed.replace(",", " ").split())
        dates = (QLocale.c().toDate(words, form) for form in _DATE_FORMS)
        date = next((one for one in dates if one.isValid()), QDate())
        if words and not date.isValid():
            raise Refusal(f"“{typed}” is not a date. Write it as 14 March 2026, or as 2026-03-14.")
        self._store("date", replace(self._notes(), date=date.toString(Qt.DateFormat.ISODate)))

    def write_story(self, story: str) -> None:
        self._store("story", replace(self._notes(), story=story))

    @property
    def file_name(self) -> str:
        return f"{self.workspace.campaign.info.name}, evening {self.number}"

    def markdown(self) -> str:
        return markdown_of([self.document()])

    def save_markdown(self, path: Path) -> None:
        write_markdown(path, [self.document()])

    def save_page(self, path: Path) -> None:
        from cran_desktop.exchange.printouts.for_phone import page_of

        write_atomically(path, page_of(self.document()).encode())

    def _notes(self) -> EveningNotes:
        key = str(self.number)
        return self.workspace.find(EveningNotes, key) or EveningNotes(id=key, name=f"Evening {key}")

    def _store(self, field: str, notes: EveningNotes) -> None:
        name = message("undo.session.evening", "the evening's {field}", field=field)
        with self.workspace.step(name, places.of_recap(notes.id), f"evening {notes.id} {field}") as step:
            step.put(notes)

    def _date(self) -> str:
        written = self._notes().date or next((one.time for one in self._lines() if one.time), "")
        return QLocale.c().toString(QDate.fromString(written[:10], Qt.DateFormat.ISODate), _DATE_FORMS[0])

    def _lines(self) -> list[StoredLogLine]:
        """The evening as the players may read it, which is not read again while one field is typed in."""
        latest = self.workspace.history.to_undo
        if latest is not self._read_after or self.number not in self._public_lines:
            self._read_after = latest
            self._public_lines = {
                self.number: PlayersView(self.workspace).lines(LogFilter(evening=self.number))
            }
        return self._public_lines[self.number]

    def _scene_of(self, fight_id: str) -> Scene | None:
        return self.workspace.scene(fight_id) if self.workspace.find(Fight, fight_id) else None


def _as_note(document: Document) -> list[NoteLine]:
    """The recap as one note, with the story's own headings under those of its sections."""
    lines = [NoteLine((Run(document.title),), heading=1), NoteLine((Run(document.kicker, ("em",)),))]
    for section in document.blocks:
        assert isinstance(section, Prose)
        lines.append(NoteLine((Run(section.title),), heading=2))
        lines += [replace(line, heading=3) if line.heading else line for line in section.note]
    return lines
