"""The parts that both systems' sheets share, and that behave alike in both."""

from dataclasses import replace
from typing import NamedTuple

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.characters.conditions import Conditions
from cran_desktop.viewmodels.characters.gear.gear_list import GearList
from cran_desktop.viewmodels.characters.gear.one_offs import OneOffs
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.characters.header import Identity
from cran_desktop.viewmodels.characters.notes import Notes
from cran_desktop.viewmodels.cran.sheet.tabs import CranTabs
from cran_desktop.viewmodels.d100.sheet.tabs import D100Tabs
from tests.viewmodels.characters.sheets import row_named, store, turn_to_new, turn_to_object, undo_name


class Parts(NamedTuple):
    model: object
    gear: object
    catalogue: object
    tabs: object


@pytest.fixture(params=["cran", "d100"])
def parts(request):
    if request.param == "cran":
        model = request.getfixturevalue("maud")
        return Parts(model, GearList(model), Shop(model), CranTabs(model))
    model = request.getfixturevalue("anders")
    return Parts(model, GearList(model), Shop(model), D100Tabs(model))


def priced_weapon(parts):
    rows = parts.catalogue.rows("weapon")
    weapons = [parts.model.campaign.entries[one.key] for one in rows if not one.cells[-1]]
    return next(one for one in weapons if one.price)


def test_a_change_leaves_the_states_that_it_does_not_touch_equal(parts):
    panes = (Identity(parts.model), parts.gear, parts.tabs, Conditions(parts.model))
    before = [one.state() for one in panes]
    Notes(parts.model).write("Owes the ferryman.")
    assert [one.state() for one in panes] == before
    assert undo_name(parts.model) == f"{parts.model.sheet.name}'s notes"


def test_two_sheets_with_the_same_notes_are_two_states(parts):
    notes = Notes(parts.model)
    turn_to_new(parts.model)
    first = notes.state()
    turn_to_new(parts.model)
    assert notes.state().text == first.text
    assert notes.state() != first


def test_a_name_is_trimmed_and_a_blank_one_refused(parts):
    identity = Identity(parts.model)
    identity.rename("  Żaneta ")
    with pytest.raises(Refusal, match="Name is missing"):
        identity.rename(" ")
    assert (identity.state().name, undo_name(parts.model)) == ("Żaneta", "renaming")


def test_a_condition_is_listed_until_it_is_ended(parts):
    conditions = Conditions(parts.model)
    parts.model.add_condition(Condition(name="Blessed", turns=2))
    assert [one.name for one in conditions.state()] == ["Blessed"]
    conditions.end("Blessed")
    assert (conditions.state(), undo_name(parts.model)) == ((), "ending Blessed")


def test_buying_pays_the_price_and_is_refused_past_the_purse(parts):
    weapon = priced_weapon(parts)
    parts.gear.set_money(weapon.price + 0.25)
    parts.catalogue.choose(weapon.id)
    parts.catalogue.buy()
    assert (parts.gear.state().money, undo_name(parts.model)) == (0.25, f"buying {weapon.name}")
    assert "has 0.25" in parts.catalogue.state().buy.why_not
    with pytest.raises(Refusal, match="That takes"):
        parts.catalogue.buy()
    parts.catalogue.take()
    assert parts.gear.state().money == 0.25


def test_the_catalogue_counts_a_thing_over_all_the_items_that_are_it(parts):
    weapon = priced_weapon(parts)
    parts.catalogue.choose(weapon.id)
    parts.catalogue.take()
    sheet = parts.model.sheet
    store(parts.model.workspace, sheet.with_item(replace(sheet.items[-1], id="more", quantity=2)))
    assert next(one for one in parts.catalogue.rows("") if one.key == weapon.id).cells[-1] == "3"


def test_with_nothing_chosen_nothing_can_be_taken(parts):
    parts.catalogue.choose("")
    offer = parts.catalogue.state()
    assert offer.take.why_not == offer.buy.why_not == "Choose an item first."


def test_a_one_off_is_added_counted_and_removed(parts):
    gear = parts.gear
    plain_gear = OneOffs(parts.model).new_things()[-1]
    with pytest.raises(Refusal, match="Name is missing"):
        plain_gear.confirm({"name": ""})
    plain_gear.confirm({"name": "Glass eye", "weight": 0.5})
    assert undo_name(parts.model) == "adding Glass eye"
    key = row_named(gear.state().rows, "Glass eye").key
    gear.set_quantity(key, 4)
    assert row_named(gear.state().rows, "Glass eye").cells[-1] == "2"
    gear.remove(key)
    assert (gear.controls(key), undo_name(parts.model)) == (None, "removing Glass eye")
    with pytest.raises(Refusal, match="no longer has that item"):
        gear.set_quantity(key, 1)


def test_the_chosen_tab_comes_back_after_a_sheet_that_lacks_it(parts):
    person = parts.model.id
    parts.tabs.choose("gear")
    turn_to_object(parts.model)
    state = parts.tabs.state()
    assert (state.tabs, state.chosen) == ((("notes", "Notes"), ("history", "History")), "notes")
    parts.model.id = person
    assert parts.tabs.state().chosen == "gear"
