"""A CRAN combatant of an encounter file."""

from dataclasses import replace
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
from cran_desktop.rules.cran import equipment
from cran_desktop.rules.cran.bodies import BODIES
from cran_desktop.rules.cran.body import BodyShape
from cran_desktop.rules.cran.character import quick, stats
from cran_desktop.rules.cran.character.sheet import Attributes, Character
from cran_desktop.rules.cran.entries import Attribute
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet


class CranWeapon(FileObject):
    """The weapon in a combatant's hand."""

    name: str = "Weapon"
    damage: str
    min_st: Whole = 0
    max_damage: Whole | None = None
    hp: Whole = 0
    speed: Whole = 1
    max_range: float = 0
    reach: float = USUAL_REACH
    area: FileArea | None = None


class CranShield(FileObject):
    """The shield on a combatant's arm."""

    pr: Whole
    hp: Whole = 0


class CranCombatant(FileCombatant):
    """The few numbers of a quick foe."""

    attributes: dict[Attribute, Whole] = Field(default_factory=dict)
    level: Whole = 0
    weapon: CranWeapon | None = None
    shield: CranShield | None = None
    dr: Whole = 0
    size: float = Sheet.size
    body: BodyShape = "human"

    def sheet(self) -> Sheet:
        if self.weapon and self.weapon.speed > 1 and not (self.weapon.max_range or self.weapon.area):
            raise Refusal("A weapon with a speed is a missile weapon, and needs a max_range.")
        natural = self.body != "human"
        weapon = (
            equipment.Weapon(id="weapon", natural=natural, **weapon_numbers(self.weapon))
            if self.weapon
            else None
        )
        shield = equipment.Shield(id="shield", name="Shield", **dict(self.shield)) if self.shield else None
        attributes = Attributes(**{str(key): score for key, score in self.attributes.items()})
        sheet = quick.quick_character(self.name, self.name, attributes, self.level, self.dr, weapon, shield)
        return replace(sheet, size=self.size, body=BODIES[self.body].id if natural else "")

    @staticmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        return {"stunned": "stunned" in outcome.result.marks}

    @staticmethod
    def about_wounds(campaign: Campaign, sheet: Character) -> dict[str, object]:
        return {
            "shattered": sorted(item.id for item in sheet.items if item.shattered),
            "locations": {
                one.location: {
                    "damage": one.damage,
                    "status": stats.status(campaign, sheet, one.location),
                }
                for one in sheet.wounds.injuries
            },
        }
