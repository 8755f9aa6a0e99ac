"""What a combatant is offered when their turn comes round."""

from dataclasses import replace

import pytest

from cran_desktop.rules.cran.equipment import Item, Weapon
from tests.fighting import fight_of
from tests.gestures import find, pick, texts

KNIFE = Item(id="knife", own=Weapon(id="knife", name="Knife", damage="1d4"))
WAIT = ("W", "Return")


@pytest.fixture
def duel(window, start, swordsman):
    """Ansa, with a knife in her pack, ten metres from an orc."""
    start(bare=True)

    def begin(**weapon):
        ansa = swordsman("Ansa", 13, "party", **weapon)
        table = fight_of(window, [replace(ansa, items=(*ansa.items, KNIFE))], [swordsman("Orc", 12)])
        table.screen.fights.edit("opening_distance", 10)
        return table

    return begin


def test_after_a_throw_another_weapon_is_readied(duel):
    table = duel(thrown=True, max_range=20)
    pick(find(table.screen, "Weapon"), "Sword, thrown 1d6+2")
    table.play(3, *WAIT)
    assert "with a thrown sword" in table.log
    assert "The sword is on the ground." in texts(table.screen)
    table.play("Return", *WAIT, "H", "P", 3)
    assert "Ansa readies the knife in the right hand." in table.log
    assert "with the knife.\nHeavy blow against parry" in table.log


def test_whoever_chooses_their_fists_is_offered_them_again(duel):
    table = duel(thrown=True, max_range=20)
    pick(find(table.screen, "Weapon"), "Sword, thrown 1d6+2")
    table.play(3, *WAIT, "A", 3, *WAIT)
    assert table.screen.turn.plan.title == "Ansa attacks Orc"


def test_a_crossbow_is_loaded_between_shots(duel):
    table = duel(max_range=100, load_turns=2)
    table.play(3, *WAIT, "Return", *WAIT, "Return", *WAIT, 3)
    assert table.log.count("Ansa shoots at Orc") == 2
    assert "1 turn to go" in table.log


def test_a_useless_arm_is_explained_and_the_weapon_changes_hands(duel):
    table = duel()
    table.play(*WAIT, "Shift+A", "N", 2)
    assert "a failure ruins it" in texts(table.screen)
    table.play(17)
    assert "The right arm is ruined for good." in texts(table.screen)
    table.play(3, "N", 2)
    assert "The right arm is ruined already" in table.log
    assert "The hand that holds the sword is out of action." in texts(table.screen)
    table.play("Return")
    assert "Ansa readies the sword in the left hand." in table.log


def starter(workspace, name):
    return next(one for one in workspace.sheets("party") if one.name == name)


def test_a_hostile_spell_is_offered_again(window, start, swordsman):
    table = fight_of(window, [starter(start(), "Ysolde Venn")], [swordsman("Orc", 8)])
    table.play("S", 18, *WAIT)
    assert table.screen.turn.plan.title == "Ysolde Venn casts Ember dart on Orc"


def test_the_style_follows_the_weapon_unless_it_was_chosen_against_it(window, start, swordsman):
    table = fight_of(window, [starter(start(), "Maud Harrow")], [swordsman("Orc", 8)])
    style = find(table.screen, "Style")
    pick(find(table.screen, "Weapon"), table.screen.turn.options("weapon")[-1].label)
    assert style.text() == "Brawling 2"
    pick(style, "Sword and shield 5")
    table.play(3, *WAIT)
    assert style.text() == "Sword and shield 5"
