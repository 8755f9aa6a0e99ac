from dataclasses import replace

import pytest

from cran_desktop.rules.cran.character.quick import quick_character
from cran_desktop.rules.cran.character.sheet import Attributes
from cran_desktop.rules.cran.equipment import Shield, Weapon
from tests.fighting import fight_of


@pytest.fixture
def swordsman():
    """Level 4, HP 10, a sword of 1d6+2 and a flimsy shield. The higher PER acts first."""

    def make(name, perception, role="copy", **weapon):
        sword = Weapon(id="sword", name="Sword", damage="1d6", hp=12, **weapon)
        shield = Shield(id="shield", name="Shield", pr=1, hp=6)
        return replace(
            quick_character(name, name, Attributes(PER=perception), 4, 0, sword, shield), role=role
        )

    return make


@pytest.fixture
def table(window, start, swordsman):
    start(bare=True)
    return fight_of(window, [swordsman("Ansa", 13, "party")], [swordsman("Orc", 12), swordsman("Troll", 11)])
