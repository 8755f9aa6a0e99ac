"""Creatures for tests."""

from dataclasses import replace

from cran_desktop.rules.cran.character.quick import quick_character
from cran_desktop.rules.cran.character.sheet import Attributes
from cran_desktop.rules.cran.equipment import Item, Weapon
from cran_desktop.rules.model.area import Area


def natural(name, damage="1d4", **fields):
    weapon = Weapon(id=name.lower(), name=name, damage=damage, natural=True, adds_st=False, **fields)
    return Item(id=weapon.id, own=weapon, place="worn")


BITE = natural("Bite", routine=1)
CLAW = natural("Claw", routine=1, belongs_to="Right foreleg")
BREATH = natural("Breath", "1d3", area=Area(shape="cone", size=10), recharge=2, damage_type="fire")


def creature(name, body, *items, **fields):
    """Level 0, HP 20, and first to act."""
    sheet = quick_character(name, name, Attributes(ST=20, PER=15), 0, 0, None, None)
    return replace(sheet, **{"role": "copy", "body": body, "items": items, **fields})
