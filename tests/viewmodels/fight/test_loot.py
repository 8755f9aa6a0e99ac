"""What counts as loot, and handing it out."""

from dataclasses import replace

import pytest

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from tests.fighting import menu_item

ARMED = {"cran": "bandit", "d100": "dock-thug"}


@pytest.fixture(params=ARMED)
def won(request, start, model_of):
    """A fight that is over. One armed foe and a quick one are dead, and another armed foe is unhurt."""
    workspace = start(request.param)
    foe = replace(workspace.get(Sheet, ARMED[request.param]), money=10)
    dog = workspace.system.from_quick(workspace.system.quick_foe(name="Dog"), "dog")
    foes = [replace(foe, id="fallen", name="Fallen"), replace(foe, id="unhurt", name="Unhurt"), dog]
    model = model_of(workspace, workspace.sheets("party")[:1], foes)
    for who in ("fallen", "dog"):
        menu_item(model.rulings(who).menu(), "State", "Dead").run()
    model.fights.finish()
    return model


def listed(model):
    return model.state().middle.loot


def test_only_the_fallen_are_searched_unless_the_gm_says_otherwise_and_a_quick_foe_has_no_weapon_to_take(won):
    assert listed(won).rows[0].cells[:2] == ("Money", "10")
    assert ({row.cells[2] for row in listed(won).rows[1:]}, listed(won).others) == ({"Fallen"}, 1)
    won.preparation.loot.take_from_all(True)
    assert listed(won).rows[0].cells[:2] == ("Money", "20")
    assert {row.cells[2] for row in listed(won).rows[1:]} == {"Fallen", "Unhurt"}


def test_giving_moves_on_until_nothing_is_left(won):
    gifts = len(listed(won).rows)
    for _ in range(gifts):
        assert not listed(won).why_not_give
        won.preparation.loot.takers_menu()[0].run()
    assert listed(won).why_not_give == "There is nothing left to give."
    assert won.workspace.get(Sheet, "unhurt").money == 10


def test_a_thing_that_was_given_and_then_thrown_away_is_not_on_offer_again(won):
    workspace = won.workspace
    before = workspace.sheets("party")[0]
    key = listed(won).rows[1].key
    won.preparation.loot.choose(key)
    menu_item(won.preparation.loot.takers_menu(), before.name).run()
    with workspace.step("throwing it away", ScreenLink()) as step:
        step.put(before)
    won.preparation.loot.choose(key)
    assert listed(won).why_not_give == f"It was given to {before.name}."
    workspace.undo()
    workspace.undo()
    assert not listed(won).why_not_give


@pytest.mark.parametrize(("system", "name"), [("cran", "Wolf"), ("d100", "Guard dog")])
def test_teeth_are_not_loot(start, system, name):
    workspace = start(system)
    beast = next(one for one in workspace.sheets("foe") if one.name == name)
    assert beast.items
    assert workspace.system.belongings(workspace.campaign, beast) == []
