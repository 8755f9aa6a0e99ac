"""The combatants of an encounter file, in each system: how they are written, and reported afterwards."""

from abc import abstractmethod
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran import equipment as cran_equipment
from cran_desktop.rules.cran.character import quick as cran_quick
from cran_desktop.rules.cran.character import sheet as cran_character
from cran_desktop.rules.cran.character import stats as cran_stats
from cran_desktop.rules.cran.entries import Attribute
from cran_desktop.rules.d100 import entries as d100_entries
from cran_desktop.rules.d100.character import quick as d100_quick
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

# Scripts and spreadsheets write 12 as 12.0.
Whole = Annotated[int, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)]


class FileObject(BaseModel):
    """A part of the file. The limits of its numbers are those of the sheet that it becomes."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class FileCombatant(FileObject):
    name: str
    side: str

    @abstractmethod
    def sheet(self) -> Sheet:
        """Its id is the name."""

    @staticmethod
    @abstractmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        """What a hit reports besides its damage."""

    @staticmethod
    def about_wounds(campaign: Campaign, sheet: Any) -> dict[str, object]:
        """What a combatant reports besides state and damage."""
        return {}


class CranWeapon(FileObject):
    name: str = "Weapon"
    damage: str
    min_st: Whole = 0
    max_damage: Whole | None = None
    hp: Whole = 0
    speed: Whole = 1
    max_range: float = 0


class CranShield(FileObject):
    pr: Whole
    hp: Whole = 0


class CranCombatant(FileCombatant):
    attributes: dict[Attribute, Whole] = Field(default_factory=dict)
    level: Whole = 0
    weapon: CranWeapon | None = None
    shield: CranShield | None = None
    dr: Whole = 0

    def sheet(self) -> Sheet:
        if self.weapon and self.weapon.speed > 1 and not self.weapon.max_range:
            raise Refusal("A weapon with a speed is a missile weapon, and needs a max_range.")
        weapon = cran_equipment.Weapon(id="weapon", **dict(self.weapon)) if self.weapon else None
        shield = (
            cran_equipment.Shield(id="shield", name="Shield", **dict(self.shield)) if self.shield else None
        )
        attributes = cran_character.Attributes(**{str(key): score for key, score in self.attributes.items()})
        return cran_quick.quick_character(
            self.name, self.name, attributes, self.level, self.dr, weapon, shield
        )

    @staticmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        return {"stunned": "stunned" in outcome.result.marks}

    @staticmethod
    def about_wounds(campaign: Campaign, sheet: cran_character.Character) -> dict[str, object]:
        return {
            "shattered": sorted(item.id for item in sheet.items if item.shattered),
            "locations": {
                one.location: {
                    "damage": one.damage,
                    "status": cran_stats.status(campaign, sheet, one.location),
                }
                for one in sheet.wounds.injuries
            },
        }


class D100Weapon(FileObject):
    name: str = "Weapon"
    to_hit: Whole = 0
    damage: str
    max_range: float = 0


class D100Combatant(FileCombatant):
    characteristics: dict[d100_entries.Characteristic, Whole] = Field(default_factory=dict)
    attack: Whole
    defence: Whole
    weapon: D100Weapon | None = None
    armour: Whole = 0
    size: float = Sheet.size

    def sheet(self) -> Sheet:
        for name, score in self.characteristics.items():
            if score < 1:
                raise Refusal(f"{name} must be at least 1, not {score}.")
        weapon = d100_entries.Weapon(id="weapon", **dict(self.weapon)) if self.weapon else None
        ratings = (self.attack, self.defence)
        return d100_quick.quick_character(
            self.name, self.name, self.characteristics, ratings, weapon, self.armour, self.size
        )

    @staticmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        return {"degrees": outcome.result.degrees}


COMBATANTS: dict[str, type[FileCombatant]] = {"cran": CranCombatant, "d100": D100Combatant}
