"""Deals, containers and the stash, which are the same in both systems."""

from functools import partial

import pytest

from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.effects import HealingEffect
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.companions import add_companion
from cran_desktop.viewmodels.characters.gear.deal_forms import Terms
from cran_desktop.viewmodels.characters.gear.hoards import STASH
from cran_desktop.viewmodels.characters.gear.one_offs import OneOffs
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.files.exports import export_phone_page
from tests.fighting import menu_item
from tests.kit import Hands
from tests.viewmodels.characters.sheets import store


@pytest.fixture(params=["cran", "d100"])
def new(request, start):
    """A character who is being made, with 100 to spend."""
    workspace = start(request.param)
    gear = workspace.system.entry_type("gear")
    for record in (
        workspace.campaign.with_house_rule("starting_money", 100).info,
        gear(id="chest", name="Chest", price=10, weight=5, holds=10),
        gear(id="box", name="Box", price=2, weight=1, holds=2),
        gear(id="brick", name="Brick", price=1, weight=1),
        gear(id="crown", name="Crown", price=50, not_for_sale=True),
        gear(id="tonic", name="Tonic", used_up=True, effects=(HealingEffect(heals="1d6"),)),
    ):
        store(workspace, record)
    return Hands(workspace, Roster(workspace).create("party"))


def listed(hands):
    return [row.cells[0].strip() for row in hands.gear.state().rows]


def pack(hands):
    for entry, count in (("brick", 3), ("box", 1), ("chest", 1)):
        hands.buy(entry, count)
    hands.put("Brick", "in Box")
    hands.put("Box", "in Chest")


def test_enter_buys_during_creation_and_a_thing_goes_back_for_its_whole_price(new):
    shop = Shop(new.model)
    shop.choose("chest")
    shop.enter()
    OneOffs(new.model).new_things()[-1].confirm({"name": "Locket", "price": 5})
    new.sell("Chest", 1)
    assert new.sheet.money == 95
    store(new.model.workspace, new.sheet.but(finished=True))
    shop.enter()
    new.sell("Chest", 1)
    assert [(line.text, line.money) for line in new.sheet.history[-2:]] == [
        ("Took Chest for free", 0),
        ("Sold Chest for 5", 5),
    ]


def test_what_is_impossible_is_refused_with_the_reason_and_changes_nothing(new):
    pack(new)
    before = new.sheet
    for deed, reason in (
        (lambda: new.put("Chest", "in Box"), "cannot be inside itself"),
        (lambda: new.sell("Brick", 4), "has 3 × Brick, not 4"),
        (lambda: new.give("Brick", "Party stash", 4), "has 3 × Brick, not 4"),
        (lambda: new.split("Brick", 3), "That is all of them"),
        (lambda: new.buy("brick", 86), "That takes 86, and New character has 85"),
        (lambda: new.give_money("Party stash", 85.01), "That takes 85.01"),
        (lambda: new.run("", "Pay…").confirm(Terms(amount=90, reason="Bail")), "That takes 90"),
        (lambda: new.buy("crown"), "Crown is not for sale"),
    ):
        with pytest.raises(Refusal, match=reason):
            deed()
    assert (new.sheet, new.model.workspace.find(Sheet, STASH)) == (before, None)


def test_contents_follow_their_container_on_screen_on_paper_and_as_a_gift_but_are_not_sold_with_it(new):
    pack(new)
    workspace = new.model.workspace
    assert listed(new) == ["Chest", "↳ Box", "↳ Brick × 3"]
    assert [(row.cells[2], row.tones.get(2)) for row in new.gear.state().rows[:2]] == [
        ("holds 4 of 10 kg", None),
        ("holds 3 of 2 kg", "harm"),
    ]
    assert "| Brick × 3 | in Box | 3 |" in markdown_of([character_sheet(workspace.campaign, new.sheet)])

    new.give("Chest", "Party stash", 1)
    stash = Hands(workspace, STASH)
    assert (listed(new), listed(stash)) == ([], ["Chest", "↳ Box", "↳ Brick × 3"])
    stash.sell("Box", 1)
    assert (listed(stash), stash.sheet.money) == (["Chest", "↳ Brick × 3"], 1)


def test_a_stored_container_takes_its_contents_off_the_load(maud):
    hands = Hands(maud.workspace, maud.id)
    hands.put("Dagger", "in Backpack")
    hands.put("Backpack", "stored")
    assert [one.entry for one in hands.sheet.items if one.place == "stored"] == ["dagger", "backpack"]
    hands.put("Backpack", "worn")
    assert "↳ Dagger" in listed(hands)


def test_splitting_and_stacking_change_no_total_and_write_no_history(new):
    new.buy("brick", 5)
    before = new.sheet
    new.split("Brick", 2)
    assert listed(new) == ["Brick × 3", "Brick × 2"]
    new.run("Brick", "Stack the others here")
    assert new.sheet == before


def test_steps_of_one_number_are_one_line_of_history(new):
    for money in (101, 102, 103):
        new.gear.set_money(money)
    new.gear.stop_stepping()
    new.gear.set_money(90)
    new.run("", "Pay…").confirm(Terms(amount=4, reason="Ferry"))
    assert [line.text for line in new.sheet.history[1:]] == ["Got 3 in money", "Paid 13", "Paid 4 (Ferry)"]


def test_a_thing_used_on_another_heals_them_and_is_one_step(new):
    workspace = new.model.workspace
    system = workspace.system
    patient = workspace.sheets("party")[0]
    hurt = result_of(
        system.harm(workspace.campaign, Fighter(patient), Harm(amount=12)),
        partial(automatic_answer, random=workspace.random),
    )
    store(workspace, patient := hurt.fighters[0].sheet)
    new.take("tonic", 2)
    asked = []
    menu_item(new.gear.commands(new.key("Tonic"), asked.append), "Use on", patient.name).run()
    asked[0].begin()
    asked[0].roll_all()
    damage = [
        system.vitals(workspace.campaign, Fighter(one)).damage
        for one in (patient, workspace.get(Sheet, patient.id))
    ]
    assert damage[1] < damage[0]
    assert (new.stock(), new.sheet.history[-1].text) == ({"tonic": 1}, "Used Tonic")
    workspace.undo()
    assert (new.stock(), workspace.get(Sheet, patient.id)) == ({"tonic": 2}, patient)


def test_the_stash_shares_its_money_out_to_the_last_coin(new):
    workspace = new.model.workspace
    new.give_money("Party stash", 100)
    before = sum(one.money for one in workspace.sheets("party"))
    stash = Hands(workspace, STASH)
    stash.run("", "Share out equally")
    assert (stash.sheet.money, round(sum(one.money for one in workspace.sheets("party")) - before, 2)) == (
        0,
        100,
    )


def test_during_creation_more_of_an_item_is_bought_and_only_what_was_paid_for_is_refunded(new):
    new.take("brick", 2)
    new.gear.set_quantity(new.key("Brick"), 5)
    assert new.sheet.money == 97
    new.gear.remove(new.key("Brick"))
    assert (new.sheet.money, new.sheet.items) == (100, ())
    assert [line.text for line in new.sheet.history[-2:]] == ["Sold Brick × 3 for 3", "Parted with Brick × 2"]


def test_a_carts_load_is_on_its_own_printout_and_its_owners_phone_page_without_secrets(new, tmp_path):
    workspace = new.model.workspace
    system = workspace.system
    store(workspace, workspace.campaign.entries["crown"].but(secret=True, description="It is cursed"))
    cart = add_companion(workspace, new.sheet.id, system.from_quick(system.quick_object(name="Cart"), ""))
    Hands(workspace, cart).take("crown")
    export_phone_page(workspace, new.sheet.id, path := tmp_path / "page.html")
    page = path.read_text(encoding="utf-8")
    printed = markdown_of([character_sheet(workspace.campaign, workspace.get(Sheet, cart))])
    assert ("With Cart" in page, page.count("Crown"), printed.count("Crown")) == (True, 1, 1)
    assert "cursed" not in page + printed
