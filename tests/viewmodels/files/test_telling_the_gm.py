"""What an import asks about, and what it points out."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.viewmodels.draft import new_id, new_stamp
from cran_desktop.viewmodels.files.import_listing import FLAGGED, listing_of
from tests.post import conflicts, flags, told

SYSTEMS = ["cran", "d100"]
WEAPONS = {"cran": "dagger", "d100": "sword-cane"}


def add_item(person, **fields):
    item_type = type(person.sheet.items[0])
    person.put(person.sheet.with_item(item_type(id=new_id(), **fields)))


def award(person):
    person.put(person.sheet.with_history(new_stamp(), "award", message("test.award", "A good evening"), 100))


def cards(model):
    return {card.heading: card for card in listing_of(model).cards}


def as_newcomer(player, **changes):
    player.put(replace(player.sheet, id="newcomer", **changes))
    player.who = "newcomer"
    return player.send()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("answer", "money"), [("ours", 160), ("theirs", 260)])
def test_the_same_money_typed_on_both_sides_is_asked_about(pair, system, answer, money):
    gm, player = pair(system)
    gm.edit(money=60)
    player.receive(gm.send())
    gm.edit(money=160)
    player.edit(money=160)
    model = gm.look_at(path := player.send())
    (dispute,) = cards(model)["The same change on both sides"].disputes
    assert dispute.title == "Money: 60 → 160 (+100)"
    assert [(way.label, way.value) for way in dispute.ways] == [
        ("It happened once", "160"),
        ("It happened twice", "260"),
    ]
    assert model.state().obstacle == "1 conflict still to settle."
    gm.receive(path, Money=answer)
    player.receive(gm.send())
    assert gm.sheet.money == player.sheet.money == money


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("answer", "count"), [("ours", 1), ("theirs", 2)])
def test_the_same_thing_bought_on_both_sides_is_asked_about(pair, system, answer, count):
    gm, player = pair(system)
    weapon = gm.campaign.entries[WEAPONS[system]]
    had = len(gm.sheet.items)
    add_item(gm, entry=weapon.id)
    add_item(player, entry=weapon.id)
    assert conflicts(gm.receive(player.send(), **{weapon.name: answer})) == [weapon.name]
    assert len(player.receive(gm.send()).changes) == count - 1
    assert len(gm.sheet.items) == had + count
    assert set(player.sheet.items) == set(gm.sheet.items)


def test_accepting_all_counts_a_repeat_once(pair):
    gm, player = pair()
    for person in (gm, player):
        person.edit_item("days-rations", quantity=2)
        award(person)
    model = gm.look_at(player.send())
    assert conflicts(model) == [gm.campaign.name_of("days-rations"), "Award"]
    before = gm.sheet
    model.accept_all()
    model.apply()
    assert gm.sheet == before


def test_when_both_kept_their_own_of_a_repeat_the_crossing_files_do_not_remove_both_unasked(pair):
    gm, player = pair()
    add_item(gm, entry="dagger")
    add_item(player, entry="dagger")
    from_table = gm.send()
    gm.receive(player.send(), Dagger="ours")
    player.receive(from_table, Dagger="ours")
    assert conflicts(gm.look_at(player.send())) == ["Dagger"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_one_off_shows_its_numbers_and_does_not_come_ticked(pair, system):
    gm, player = pair(system)
    weapon = player.campaign.entries[WEAPONS[system]]
    add_item(player, own=replace(weapon, id=new_id(), name="Dagger", damage="9d6"))
    add_item(player, entry=weapon.id, own=replace(weapon, name="Sting"))
    model = gm.look_at(player.send())
    assert flags(model) == {"Dagger": "Numbers of its own"}
    assert "Damage 9d6" in told(model)["Dagger"]
    model.apply()
    assert [item.own.name for item in gm.sheet.items if item.own] == ["Sting"]
    assert any("Damage 9d6" in line for line in cards(gm.look_at(as_newcomer(player)))[FLAGGED].lines)


def test_an_entry_that_the_campaign_lacks_shows_its_numbers(pair):
    gm, player = pair()
    player.put(replace(player.campaign.entries["dagger"], id="kris", damage="9d6"))
    add_item(player, entry="kris")
    (offer,) = gm.look_at(player.send()).offers
    assert "Damage 9d6" in offer.text


@pytest.mark.parametrize(
    ("since", "flag"),
    [({"retired": True}, "No longer offered"), ({"secret": True}, "Secret in this campaign")],
)
def test_what_was_bought_from_an_older_pack_is_pointed_out(pair, since, flag):
    gm, player = pair()
    award(gm)
    player.receive(gm.send())
    skill = next(
        one for one in gm.campaign.entries.values() if one.kind == "skill" and one.id not in gm.sheet.skills
    )
    gm.edit_entry(skill.id, **since)
    gm.edit_entry("dagger", **since)
    player.put(Basket(player.campaign, player.sheet).stepped(skill.id, 1).bought(new_stamp()))
    add_item(player, entry="dagger")
    assert flags(gm.look_at(player.send())) == {skill.name: flag, "Dagger": flag}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_second_character_of_the_same_name_and_an_unfinished_one_are_pointed_out(pair, system):
    gm, player = pair(system)
    assert FLAGGED not in cards(gm.look_at(as_newcomer(player, name="Somebody new")))
    model = gm.look_at(as_newcomer(player, name=gm.sheet.name.upper(), finished=False))
    same_name, unfinished = cards(model)[FLAGGED].lines
    assert "already has a character called" in same_name
    assert "Creation is not finished" in unfinished


def test_attributes_that_are_swapped_after_an_award_are_flagged_although_creation_is_open(pair):
    gm, player = pair()
    gm.edit(finished=False)
    player.receive(gm.send())
    player.edit(attributes=replace(player.sheet.attributes, ST=11))
    assert flags(gm.look_at(player.send())) == {}
    award(gm)
    assert flags(gm.look_at(player.send())) == {"Strength": "Changed after an award"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rejected_purchase_comes_home_with_word_of_it(pair, system):
    gm, player = pair(system)
    weapon = gm.campaign.entries[WEAPONS[system]]
    add_item(player, entry=weapon.id)
    gm.receive(player.send(), **{weapon.name: "ours"})
    gm.earn(3)
    model = player.look_at(gm.send())
    (tick,) = cards(model)["Not accepted by your GM"].ticks
    assert tick.text.startswith(f"{weapon.name}: removed")
    model.apply()
    assert player.sheet.history[-1].text == f"Not accepted by the GM: {weapon.name}"
    assert player.sheet == gm.sheet
