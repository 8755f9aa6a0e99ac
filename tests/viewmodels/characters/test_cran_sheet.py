"""The view-models of the CRAN sheet."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.viewmodels.characters.gear.gear_list import GearList
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.characters.problems import Problems
from cran_desktop.viewmodels.cran.purchase.basket import LEVEL, RAISE, SkillPurchase
from cran_desktop.viewmodels.cran.sheet.abilities import Abilities, AbilityCatalogue
from cran_desktop.viewmodels.cran.sheet.attacks import Attacks
from cran_desktop.viewmodels.cran.sheet.attributes import Attributes
from cran_desktop.viewmodels.cran.sheet.gm_edit import GmEdit
from cran_desktop.viewmodels.cran.sheet.header import Header
from cran_desktop.viewmodels.cran.sheet.history import Ledger
from cran_desktop.viewmodels.cran.sheet.numbers import CAPTIONS, KeyNumbers
from cran_desktop.viewmodels.cran.sheet.skills import Skills
from cran_desktop.viewmodels.cran.sheet.spells import Spells
from cran_desktop.viewmodels.cran.sheet.steps import Steps
from cran_desktop.viewmodels.cran.sheet.tasks import Tasks
from cran_desktop.viewmodels.cran.sheet.wounds import CranWounds
from tests.viewmodels.characters.sheets import (
    hand_to_a_player,
    item_named,
    row_named,
    store,
    turn_to_new,
    turn_to_object,
    undo_name,
)


def numbers(model):
    return {one.caption: one.total.value for one in KeyNumbers(model).state()}


def roll_everything(rolling):
    rolling.begin()
    rolling.roll_all()


def test_money_changes_the_state_of_no_other_card(maud):
    kinds = (
        lambda model: Header(Steps(model)),
        KeyNumbers,
        Attributes,
        Abilities,
        Skills,
        Problems,
        CranWounds,
        Attacks,
        Tasks,
        Spells,
        Ledger,
    )
    parts = [kind(maud) for kind in kinds]
    before = [one.state() for one in parts]
    maud.set_field("money", 7)
    assert [one.state() for one in parts] == before


def test_an_object_has_only_hp_and_dr(maud):
    assert tuple(numbers(maud)) == CAPTIONS
    assert tuple(numbers(turn_to_object(maud))) == ("HP", "DR")


def test_a_score_beyond_the_table_holds_back_the_finish_until_it_is_priced(maud):
    attributes = Attributes(turn_to_new(maud))
    for _ in range(7):
        attributes.step("CHA", 1)
    assert undo_name(maud) == "raising Charisma"
    [charisma] = [one for one in attributes.state().lines if one.key == "CHA"]
    assert (charisma.price.shown, charisma.price.text, charisma.cost) == (True, "Price…", "")
    assert "Charisma 17" in Header(Steps(maud)).state().finish.why_not
    attributes.set_price("CHA", 55)
    assert Header(Steps(maud)).state().chp.left == "5 chp over"
    assert Problems(maud).state().title == "Not yet legal"
    attributes.set_price("CHA", 40)
    assert (
        Header(Steps(maud)).finish()
        == "New character is ready to play. That loses the 10 chp left over; Undo reopens creation."
    )
    assert (Problems(maud).state(), Header(Steps(maud)).state().chp, attributes.state().lines[0].stepper) == (
        None,
        None,
        None,
    )


def test_a_player_sees_the_gms_price_but_cannot_set_it(maud):
    attributes = Attributes(turn_to_new(maud))
    for _ in range(7):
        attributes.step("CHA", 1)
    hand_to_a_player(maud.workspace)
    [charisma] = [one for one in attributes.state().lines if one.key == "CHA"]
    assert (charisma.price.shown, charisma.cost, Header(Steps(maud)).state().can_edit) == (
        False,
        "? chp",
        False,
    )


def test_taking_an_ability_again_removes_it(maud):
    catalogue = AbilityCatalogue(turn_to_new(maud))
    catalogue.choose("hard-to-kill")
    catalogue.take()
    assert ([one.name for one in Abilities(maud).state().lines], numbers(maud)["HP"]) == (
        ["Hard to kill"],
        12,
    )
    assert catalogue.state().take.text == "Remove"
    catalogue.take()
    assert (Abilities(maud).state().lines, undo_name(maud)) == ((), "removing Hard to kill")


def test_the_style_in_use_cannot_be_chosen_again(maud):
    skills = Skills(maud)
    skills.use_style("brawling")
    assert [one.name for one in skills.state().lines if one.action.why_not] == ["Brawling"]
    assert (numbers(maud)["DEF"], undo_name(maud)) == (3, "fighting in Brawling")


def test_a_skills_menu_rolls_its_tasks_and_shows_chances_only_if_odds_are_shown(maud, preferences):
    skills = Skills(maud)
    [rider] = [one for one in skills.state().lines if one.name == "Rider"]
    task = next(one for one in skills.menu(rider, roll_everything) if not one.why_not)
    assert "%" in task.aside
    task.run()
    assert undo_name(maud) == f"trying {task.text}"
    preferences.set("show_odds", False)
    assert "%" not in item_named(skills.menu(rider, roll_everything), task.text).aside


def test_a_colleges_menu_casts_on_anyone_else_of_the_party(maud):
    maud.id = "brother-odo"
    skills = Skills(maud)
    college = next(one for one in skills.state().lines if one.kind == "college")
    spell = next(one for one in skills.menu(college, roll_everything) if not one.why_not)
    assert "On Brother Odo" not in [one.text for one in spell.items]
    item_named(spell.items, "On Maud Harrow").run()
    assert undo_name(maud) == f"casting {spell.text}"


def test_ammunition_is_offered_by_the_bundle(maud):
    catalogue = Shop(maud)
    bundled = next(one for one in maud.campaign.entries.values() if getattr(one, "bundle", 1) > 1)
    catalogue.choose(bundled.id)
    assert catalogue.state().quantity == bundled.bundle
    catalogue.quantity = 3
    catalogue.choose(bundled.id)
    catalogue.take()
    assert maud.sheet.items[-1].quantity == 3


def test_an_item_gets_numbers_of_its_own_and_goes_back_to_the_campaigns(maud):
    gear = GearList(maud)
    before = maud.sheet
    sword = row_named(gear.state().rows, "Sword").key
    forms = []
    item_named(gear.commands(sword, forms.append), "Give it its own name and numbers…").run()
    forms[0].confirm({"name": "Widow", "damage": "3d6"})
    assert Attacks(maud).state().rows[0].cells[:2] == ("Widow (in use)", "Sword and shield 5")
    item_named(gear.commands(sword, forms.append), "Go back to the campaign's numbers").run()
    assert maud.sheet == before


def test_a_gm_edit_tells_its_changes_and_stores_nothing_without_a_reason(maud):
    before = maud.sheet
    edit = GmEdit(maud)
    assert edit.state().summary == "Nothing is changed yet. What you change here costs no points."
    edit.enter("attributes", {"ST": 18})
    edit.enter("overrides", {"Move": 9, "HP": None})
    edit.set_level("spy", 1)
    assert edit.state().summary == "Strength 13 → 18, Spy 0 → 1, Move by the rules → 9"
    assert "spy" not in dict(edit.other_skills())
    with pytest.raises(Refusal, match="Give the reason"):
        edit.apply(" ")
    assert maud.sheet == before
    edit.apply("A giant's gift")
    assert (numbers(maud)["Move"], undo_name(maud)) == (9, "the GM edit of Maud Harrow")


def test_a_gm_edit_keeps_an_override_until_its_field_is_emptied(maud):
    store(maud.workspace, replace(maud.sheet, overrides={"Move": 9}))
    edit = GmEdit(maud)
    edit.enter("gifts", {"exp": 5})
    assert edit.state().summary == "+5 exp"
    edit.enter("overrides", {"Move": None})
    assert edit.state().summary == "Move 9 → by the rules, +5 exp"


def test_a_wound_heals_with_rest_and_only_the_gm_has_rulings(maud):
    wounds = CranWounds(maud)
    roll_everything(wounds.wound(Harm(amount=2, location="body", ignores_armour=True)))
    assert (wounds.state().vitals.damage, undo_name(maud)) == (2, "wounding Maud Harrow")
    hp = KeyNumbers(maud).state()[0]
    assert hp.shown == f"{hp.total.value - 2}/{hp.total.value}"
    item_named(wounds.rests(), "Rest a week").run()
    assert (wounds.state().vitals.word, undo_name(maud)) == ("unhurt", "resting 7 days")
    item_named(wounds.rulings(), "GM's word: dead").run()
    assert {one.why_not for one in wounds.rests()} == {"The dead do not heal."}
    hand_to_a_player(maud.workspace)
    assert wounds.rulings() == []


def test_a_basket_stops_at_the_budget_says_why_and_is_paid_in_one_step(maud):
    purchase = SkillPurchase(turn_to_new(maud))
    assert purchase.state().pay.why_not == "Nothing is in the basket yet."
    for _ in range(9):
        purchase.step("archery", 1)
    state = purchase.state()
    row = row_named(state.rows, "Archery")
    assert (row.cells[LEVEL], row.tones[RAISE], state.is_refused) == ("0 → 7", "disabled", True)
    assert state.contents == row.tips[RAISE] == purchase.detail("archery").why_not_higher
    assert maud.sheet.skills == {}
    purchase.step("archery", -1)
    assert (purchase.state().contents, purchase.state().pay.text) == ("Archery +6 (40 exp)", "Spend 40 exp")
    purchase.pay()
    assert (maud.sheet.skills, undo_name(maud)) == ({"archery": 6}, "buying skills")


def test_a_foe_pays_nothing(maud):
    purchase = SkillPurchase(turn_to_new(maud, "foe"))
    for _ in range(12):
        purchase.step("archery", 1)
    assert (purchase.state().arithmetic, purchase.detail("archery").level) == ("A foe pays nothing", 12)
