"""Who the character is: name, player, description and portrait."""

from dataclasses import dataclass

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart

ROLE_WORDS = {"companion": "Companion", "foe": "Foe", "copy": "In a fight"}


@dataclass(frozen=True)
class IdentityState:
    """What the top of every sheet shows. `role` is empty for the party, and only they have a `player`."""

    sheet_id: str
    name: str
    description: str
    role: str
    tone: str
    picture: bytes | None
    player: str | None


class Identity(SheetPart[S]):
    """The name, the player and the description."""

    def state(self) -> IdentityState:
        sheet = self.sheet
        role = ROLE_WORDS.get(sheet.role, "")
        tone = "party" if sheet.is_players else "foes"
        player = sheet.player if sheet.role == "party" else None
        return IdentityState(sheet.id, sheet.name, sheet.description, role, tone, self.model.picture, player)

    def rename(self, name: str) -> None:
        self.model.set_field("name", name.strip())

    def describe(self, description: str) -> None:
        self.model.set_field("description", description.strip())

    def name_player(self, player: str) -> None:
        self.model.set_field("player", player.strip())
