"""Foes and objects that are just the few numbers a fight needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import ArmourPoints, Characteristic, Speed, Structure, Weapon
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.model.fields import (
    Checked,
    CoverAboard,
    FieldSpec,
    MaxRange,
    Name,
    Reach,
    Size,
)
from cran_desktop.rules.model.items import UNNAMED_WEAPON


@dataclass(frozen=True, kw_only=True)
class QuickFoe(Checked):
    """The form for a foe with an attack and a defence rating, and no careers."""

    name: Name = "Thug"
    attack: Annotated[int, FieldSpec("Attack")] = 45
    defence: Annotated[int, FieldSpec("Defence")] = 40
    endurance: Annotated[int, FieldSpec("Endurance", low=1)] = 50
    reflexes: Annotated[int, FieldSpec("Reflexes", low=1)] = 50
    damage: Annotated[str, FieldSpec("Damage", dice=True, required=True)] = "1d10+1d6"
    reach: Reach = USUAL_REACH
    max_range: MaxRange = 0
    armour: ArmourPoints = 0
    size: Size = 1.8


@dataclass(frozen=True, kw_only=True)
class QuickObject(Checked):
    """The form for a thing that can be attacked, such as a door or a car."""

    name: Name = "Door"
    structure: Annotated[int, FieldSpec("Structure", low=1, high=1_000_000)] = 40
    armour: ArmourPoints = 0
    size: Size = 2
    speed: Speed = 0
    cover: CoverAboard = "none"


def quick_character(
    sheet_id: str,
    name: str,
    scores: Mapping[Characteristic, int],
    ratings: tuple[int, int],
    weapon: Weapon | None,
    armour: int,
    size: float,
) -> Character:
    """A foe's sheet with finished numbers, holding the weapon if there is one. `ratings` are attack and defence."""
    attack, defence = ratings
    items = (Item(id="weapon", own=weapon, ready=True),) if weapon else ()
    return Character(
        id=sheet_id,
        name=name,
        role="foe",
        finished=True,
        scores=scores,
        attack=attack,
        defence=defence,
        items=items,
        armour=armour,
        size=size,
    )


def object_sheet(thing: QuickObject | Structure, sheet_id: str) -> Character:
    """The sheet of an object or a vehicle."""
    return Character(
        id=sheet_id,
        name=thing.name,
        role="foe",
        finished=True,
        is_object=True,
        structure=thing.structure,
        armour=thing.armour,
        size=thing.size,
        speed=thing.speed or None,
        cover=thing.cover,
    )


def from_quick(form: QuickFoe | QuickObject | Structure, sheet_id: str) -> Character:
    """The sheet that a filled-in form, or an entry for a vehicle or object, stands for."""
    if not isinstance(form, QuickFoe):
        return object_sheet(form, sheet_id)
    weapon = Weapon(
        id="weapon", name=UNNAMED_WEAPON, damage=form.damage, reach=form.reach, max_range=form.max_range
    )
    scores: dict[Characteristic, int] = {"Endurance": form.endurance, "Reflexes": form.reflexes}
    return quick_character(
        sheet_id, form.name, scores, (form.attack, form.defence), weapon, form.armour, form.size
    )
