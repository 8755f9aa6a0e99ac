"""What the app suggests to a defender, and what it says they have left."""

from dataclasses import replace

import pytest

from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.character.quick import quick_character
from cran_desktop.rules.cran.character.sheet import Attributes
from cran_desktop.rules.cran.equipment import Shield, Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.effects import Condition, Modifier

SWORD = Weapon(id="sword", name="Sword", damage="1d6", hp=4)
TORCH = Weapon(id="torch", name="Torch", damage="1d6", damage_type="fire")
TEETH = Weapon(id="teeth", name="Teeth", damage="1d6", natural=True)
SHIELD = Shield(id="shield", name="Shield", pr=1, hp=4)
FIREPROOF = Condition(name="Fireproof", effects=(Modifier(stat="immunity", damage_type="fire"),))


@pytest.fixture
def campaign(start):
    return start(bare=True).campaign


def armed(name, weapon, shield=None, strength=10):
    return quick_character(name, name, Attributes(ST=strength), 4, 0, weapon, shield)


@pytest.mark.parametrize(
    ("weapon", "shield", "best"),
    [(SWORD, None, "parry"), (SWORD, SHIELD, "block"), (TORCH, None, "dodge"), (TORCH, SHIELD, "none")],
)
def test_whoever_is_immune_to_a_blow_is_not_told_to_risk_their_gear(campaign, weapon, shield, best):
    defender = Fighter(replace(armed("Imp", SWORD, shield), conditions=(FIREPROOF,)))
    context = Context(campaign, Fighter(armed("Ansa", weapon)), Command(target="Imp"), (Target(defender),))
    assert next(CRAN_SYSTEM.act(context)).best == best


@pytest.mark.parametrize(
    ("weapon", "shield", "left"),
    [
        (SWORD, SHIELD, "2 blocks or parries"),
        (SWORD, None, "2 parries"),
        (TEETH, SHIELD, "2 blocks"),
        (TEETH, None, "only dodges"),
    ],
)
def test_only_the_defences_that_someone_can_make_are_counted(campaign, weapon, shield, left):
    assert overview.facts(campaign, Fighter(armed("Beast", weapon, shield)))[0] == ("Defences left", left)


def test_a_weapon_is_listed_with_the_damage_that_it_does_in_those_hands(campaign):
    assert overview.facts(campaign, Fighter(armed("Ogre", SWORD, strength=22)))[1] == (
        "Sword",
        "1d6+14, HP 4",
    )
