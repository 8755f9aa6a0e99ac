"""What counts as loot, and handing it out."""

from dataclasses import replace

import pytest

from cran_desktop.rules.gear import loot
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.gear.gear_list import GearList
from cran_desktop.viewmodels.characters.gear.hoards import stash_of
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.players.public_log import PublicLog
from tests.fighting import menu_item
from tests.kit import with_thing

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


def owners(model):
    return {row.tips[0].splitlines()[-1] for row in listed(model).rows}


def test_only_the_fallen_are_searched_unless_the_gm_says_otherwise_and_a_quick_foe_has_no_weapon_to_take(won):
    assert listed(won).rows[0].cells[:3] == ("Money", "", "10")
    assert (owners(won), listed(won).others) == ({"From Fallen"}, 1)
    won.preparation.loot.take_from_all(True)
    assert listed(won).rows[0].cells[:3] == ("Money", "", "20")
    assert owners(won) == {"From Fallen, Unhurt"}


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
    assert listed(won).why_not_give == "That has been handed out already."
    workspace.undo()
    workspace.undo()
    assert not listed(won).why_not_give


@pytest.mark.parametrize(("system", "name"), [("cran", "Wolf"), ("d100", "Guard dog")])
def test_teeth_are_not_loot(start, system, name):
    workspace = start(system)
    beast = next(one for one in workspace.sheets("foe") if one.name == name)
    assert beast.items
    assert loot.piles(workspace.campaign, [beast], ()) == []


def keyed(model, name):
    return next(row.key for row in listed(model).rows if row.cells[0].startswith(name))


@pytest.fixture
def spears(start, model_of):
    """Eight dead foes with a spear, a dagger and 3 in money each, and a treasure."""
    workspace = start("cran")
    foe = workspace.get(Sheet, "bandit").but(items=(), money=3)
    foe = with_thing(workspace.campaign, with_thing(workspace.campaign, foe, "spear"), "dagger")
    foes = [replace(foe, id=f"foe{number}", name=f"Foe {number}") for number in range(8)]
    model = model_of(workspace, workspace.sheets("party")[:1], foes)
    treasure = model.preparation.loot.treasure()
    GearList(treasure).set_money(100)
    shop = Shop(treasure)
    shop.choose("margraves-signet")
    shop.enter()
    for one in foes:
        menu_item(model.rulings(one.id).menu(), "State", "Dead").run()
    model.fights.finish()
    return model


def test_like_things_are_one_pile_that_is_taken_in_part_and_sold_with_others(spears):
    workspace = spears.workspace
    pile = spears.preparation.loot
    first = workspace.sheets("party")[0]
    spear, dagger = (workspace.campaign.entries[one].price / 2 for one in ("spear", "dagger"))
    assert [row.cells[0] for row in listed(spears).rows] == [
        "Money",
        "Margrave's signet",
        "Spear × 8",
        "Dagger × 8",
    ]
    assert [float(listed(spears).rows[at].cells[2]) for at in (0, 2, 3)] == [124, 8 * spear, 8 * dagger]

    pile.choose(keyed(spears, "Spear"))
    pile.count = 3
    menu_item(pile.takers_menu(), first.name).run()
    assert workspace.get(Sheet, first.id).history[-1].text == "Took Spear × 3 as loot"
    assert listed(spears).rows[2].cells[::3] == ("Spear × 5", f"{first.name} 3")

    pile.choose(keyed(spears, "Spear"), keyed(spears, "Dagger"))
    price = 5 * spear + 8 * dagger
    assert listed(spears).sell_text == f"Sell for {price:g}"
    menu_item(pile.sellers_menu(), "Party stash").run()
    assert stash_of(workspace).money == price
    assert [one.line.text for one in workspace.lines(LogFilter())[-2:]] == [
        f"{first.name} gets Spear × 3.",
        f"The party stash gets {price:g} for selling Spear × 5, Dagger × 8.",
    ]


def test_secret_treasure_is_not_named_to_the_players(spears):
    workspace = spears.workspace
    first = workspace.sheets("party")[0]
    spears.preparation.loot.choose("money", keyed(spears, "Margrave"))
    menu_item(spears.preparation.loot.takers_menu(), first.name).run()
    (told,) = PublicLog(workspace).retold(workspace.lines(LogFilter())[-1:], "")
    assert told.line.text == f"{first.name} gets 124 in money, something."
    assert workspace.get(Sheet, first.id).money == first.money + 124


def test_the_treasure_and_the_foes_money_are_there_again_in_a_rematch_and_go_with_their_fight(spears):
    workspace = spears.workspace
    spears.preparation.loot.takers_menu()[0].run()
    spears.fights.prepare_again()
    assert [one.money for one in workspace.sheets("treasure")] == [100, 100]
    assert sum(one.money for one in spears.fights.open_scene.sheets.values() if one.role == "copy") == 24
    spears.fights.delete()
    assert len(workspace.sheets("treasure")) == 1
