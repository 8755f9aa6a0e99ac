"""The character's notes, and the GM's own on them."""

from dataclasses import dataclass

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.sheet import S
from cran_desktop.rules.model.writings import GmNotes
from cran_desktop.viewmodels.characters.part import SheetPart


@dataclass(frozen=True)
class NotesState:
    """The notes, and whose they are: two sheets with the same text are still two things to type in.

    `gm_text` is None where there can be none: in a player's copy, and for a foe's copy, which ends with its fight.
    """

    sheet_id: str
    text: str
    gm_text: str | None
    shows_gm_text: bool = False


class Notes(SheetPart[S]):
    """The Notes page."""

    def state(self) -> NotesState:
        sheet = self.sheet
        if not self.model.is_gm or sheet.role == "copy":
            return NotesState(sheet.id, sheet.notes, None)
        own = self.model.workspace.find(GmNotes, sheet.id)
        return NotesState(sheet.id, sheet.notes, own.text if own else "", self.model.shows_gm_notes)

    def choose(self, part: str) -> None:
        """Shows the "notes" or the "gm_notes"."""
        self.model.turn_to(part)

    def write(self, text: str) -> None:
        self.model.set_field("notes", text)

    def write_as_gm(self, text: str) -> None:
        sheet = self.sheet
        name = message("undo.sheet.gm_notes", "your notes on {who}", who=sheet.person)
        with self.model.workspace.step(name, self.model.place, f"{sheet.id} gm_notes") as step:
            step.put(GmNotes(id=sheet.id, text=text))
