"""The character's notes."""

from dataclasses import dataclass

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart


@dataclass(frozen=True)
class NotesState:
    """The notes, and whose they are: two sheets with the same text are still two things to type in."""

    sheet_id: str
    text: str


class Notes(SheetPart[S]):
    """The Notes page."""

    def state(self) -> NotesState:
        return NotesState(self.sheet.id, self.sheet.notes)

    def write(self, text: str) -> None:
        self.model.set_field("notes", text)
