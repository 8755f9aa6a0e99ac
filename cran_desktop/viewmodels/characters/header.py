"""Who the character is: name, description and portrait."""

from dataclasses import dataclass

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart

ROLE_WORDS = {"foe": "Foe", "copy": "In a fight"}


@dataclass(frozen=True)
class IdentityState:
    """What the top of every sheet shows. `role` is empty for the party."""

    sheet_id: str
    name: str
    description: str
    role: str
    picture: bytes | None


class Identity(SheetPart[S]):
    """The name and the description."""

    def state(self) -> IdentityState:
        sheet = self.sheet
        role = ROLE_WORDS.get(sheet.role, "")
        return IdentityState(sheet.id, sheet.name, sheet.description, role, self.model.picture)

    def rename(self, name: str) -> None:
        self.model.set_field("name", name.strip())

    def describe(self, description: str) -> None:
        self.model.set_field("description", description.strip())
