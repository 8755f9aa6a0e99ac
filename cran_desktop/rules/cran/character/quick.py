"""Foes and objects that are just the few numbers a fight needs."""

from dataclasses import dataclass
from typing import Annotated

from cran_desktop.rules.cran.body import HUMAN, BodyId
from cran_desktop.rules.cran.character.sheet import MAX_SCORE, Attributes, Character
from cran_desktop.rules.cran.entries import MAX_LEVEL
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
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

DR = Annotated[int, FieldSpec("DR", low=0)]


@dataclass(frozen=True, kw_only=True)
class QuickFoe(Checked):
    """The form for a foe with one fighting level, and no skills."""

    name: Name = "Thug"
    level: Annotated[int, FieldSpec("Level", low=0, high=MAX_LEVEL)] = 3
    strength: Annotated[int, FieldSpec("ST", low=1, high=MAX_SCORE)] = 10
    agility: Annotated[int, FieldSpec("AG", low=1, high=MAX_SCORE)] = 10
    health: Annotated[int, FieldSpec("Health", low=1, high=MAX_SCORE)] = 10
    damage: Annotated[str, FieldSpec("Damage", "ST and level add to it.", dice=True, required=True)] = "1d6"
    hp: Annotated[int | None, FieldSpec("HP", "Empty for as many as its ST.", 1, 1_000_000)] = None
    dr: DR = 0
    pr: Annotated[int, FieldSpec("Shield PR", "0 for no shield.", low=0, high=100)] = 0
    body: BodyId = HUMAN.id
    size: Size = Character.size
    reach: Reach = USUAL_REACH
    max_range: MaxRange = 0
    speed: Annotated[int, FieldSpec("Missile speed", low=1)] = 2


@dataclass(frozen=True, kw_only=True)
class QuickObject(Checked):
    """The form for a thing that can be attacked, such as a door or a cart."""

    name: Name = "Door"
    hp: Annotated[int, FieldSpec("HP", low=1, high=1_000_000)] = 20
    dr: DR = 2
    size: Size = 2
    move: Annotated[int, FieldSpec("Move", "For a cart or a boat. 0 for what does not move.", low=0)] = 0
    cover: CoverAboard = "none"


def quick_character(
    sheet_id: str,
    name: str,
    attributes: Attributes,
    level: int,
    dr: int,
    weapon: Weapon | None,
    shield: Shield | None,
) -> Character:
    """A foe's sheet with a fighting level, holding the weapon and the shield if there are any."""
    items = []
    if weapon:
        items.append(Item(id="weapon", own=weapon, place="right hand"))
    if shield:
        items.append(Item(id="shield", own=shield, place="left hand"))
    return Character(
        id=sheet_id,
        name=name,
        role="foe",
        finished=True,
        attributes=attributes,
        level=level,
        dr=dr,
        items=tuple(items),
    )


def object_sheet(form: QuickObject, sheet_id: str) -> Character:
    """The sheet of an object."""
    return Character(
        id=sheet_id,
        name=form.name,
        role="foe",
        finished=True,
        is_object=True,
        overrides={"HP": form.hp, "Move": form.move} if form.move else {"HP": form.hp},
        dr=form.dr,
        size=form.size,
        cover=form.cover,
    )


def from_quick(form: QuickFoe | QuickObject, sheet_id: str) -> Character:
    """The sheet that a filled-in form stands for."""
    if isinstance(form, QuickObject):
        return object_sheet(form, sheet_id)
    weapon = Weapon(
        id="weapon",
        name=UNNAMED_WEAPON,
        damage=form.damage,
        reach=form.reach,
        max_range=form.max_range,
        speed=form.speed,
    )
    shield = Shield(id="shield", name="Shield", pr=form.pr) if form.pr else None
    attributes = Attributes(ST=form.strength, AG=form.agility, HT=form.health)
    foe = quick_character(sheet_id, form.name, attributes, form.level, form.dr, weapon, shield)
    foe = foe.but(body="" if form.body == HUMAN.id else form.body, size=form.size)
    return foe if form.hp is None else foe.but(overrides={"HP": form.hp})
