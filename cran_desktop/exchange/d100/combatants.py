"""A d100 combatant of an encounter file."""

from typing import Any

from pydantic import Field

from cran_desktop.exchange.interface.combatants import (
    FileArea,
    FileCombatant,
    FileObject,
    Whole,
    weapon_numbers,
)
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100 import entries
from cran_desktop.rules.d100.character import quick
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.sheet import Sheet


class D100Weapon(FileObject):
    """The weapon in a combatant's hand."""

    name: str = "Weapon"
    to_hit: Whole = 0
    damage: str
    max_range: float = 0
    reach: float = USUAL_REACH
    area: FileArea | None = None


class D100Combatant(FileCombatant):
    """The few numbers of a quick foe."""

    characteristics: dict[entries.Characteristic, Whole] = Field(default_factory=dict)
    attack: Whole
    defence: Whole
    weapon: D100Weapon | None = None
    armour: Whole = 0
    size: float = Sheet.size

    def sheet(self) -> Sheet:
        for name, score in self.characteristics.items():
            if score < 1:
                raise Refusal(f"{name} must be at least 1, not {score}.")
        weapon = entries.Weapon(id="weapon", **weapon_numbers(self.weapon)) if self.weapon else None
        ratings = (self.attack, self.defence)
        return quick.quick_character(
            self.name, self.name, self.characteristics, ratings, weapon, self.armour, self.size
        )

    @staticmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        return {"degrees": outcome.result.degrees}
