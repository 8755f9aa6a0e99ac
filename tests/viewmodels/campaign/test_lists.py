from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Body, Injury, Wounds
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import FOES, RULES, Contents
from cran_desktop.viewmodels.campaign.entry_list import EntryList
from cran_desktop.viewmodels.campaign.foes import Foes
from cran_desktop.viewmodels.campaign.overview import Overview
from cran_desktop.viewmodels.campaign.spreadsheets import Spreadsheets
from tests.rules.cran.creatures import creature


def listed(model):
    model.refresh()
    return [row.cells[0] for row in model.rows()]


def undo_name(workspace):
    return str(workspace.history.to_undo.name)


def test_a_search_chooses_its_best_match_and_a_new_entry_ends_it(start):
    weapons = EntryList(start(), Weapon)
    weapons.search("pike")
    assert (listed(weapons)[0], weapons.key) == ("Pike", "pike")
    weapons.add()
    assert "Sword" in listed(weapons)
    assert (weapons.list_state().query, weapons.form().record.name) == ("", "New weapon")
    assert undo_name(weapons.workspace) == "adding to weapons"


def test_the_row_that_takes_a_deleted_ones_place_is_chosen(start):
    weapons = EntryList(start(bare=True), Weapon)
    for _ in range(3):
        weapons.add()
    weapons.choose(weapons.rows()[1].key)
    weapons.refresh()
    assert weapons.delete() == "New weapon 2 is deleted. Undo brings it back."
    weapons.refresh()
    assert weapons.form().record.name == "New weapon 3"
    for _ in range(2):
        weapons.delete()
        weapons.refresh()
    assert weapons.list_state().is_empty


def test_an_entry_in_use_is_retired_and_not_deleted(start, finish):
    weapons = EntryList(start(), Weapon)
    weapons.choose("sword")
    weapons.refresh()
    with pytest.raises(Refusal, match="used by Maud Harrow"):
        weapons.delete()
    finish(weapons.usage)
    assert "used by Maud Harrow" in weapons.actions().why_not_delete
    weapons.retire_or_bring_back()
    assert (weapons.actions().retire_text, undo_name(weapons.workspace)) == ("Bring back", "retiring Sword")


def test_a_change_is_measured_from_when_the_entry_was_chosen(start, finish):
    weapons = EntryList(start(), Weapon)
    weapons.choose("sword")
    for damage in ("2d6", "3d6"):
        weapons.refresh()
        weapons.edit("damage", damage)
    weapons.refresh()
    maud = next(row for row in finish(weapons.usage).state().rows if row.cells[0] == "Maud Harrow")
    assert "1d6" in maud.cells[2]
    assert "3d6" in maud.cells[2]


def test_an_ordered_list_says_which_way_an_entry_cannot_move(start):
    manoeuvres = EntryList(start(bare=True), Manoeuvre)
    first, second, *_ = listed(manoeuvres)
    assert manoeuvres.actions().why_not_move_up
    manoeuvres.move(1)
    assert listed(manoeuvres)[:2] == [second, first]
    assert not manoeuvres.actions().why_not_move_up


def test_a_player_reads_facts_and_changes_nothing(start, campaigns):
    campaign = start().campaign
    entries = campaign.with_entries([replace(campaign.entries["axe"], secret=True)]).entries.values()
    weapons = EntryList(
        campaigns.add(replace(campaign.info, id="player", for_player=True), list(entries)), Weapon
    )
    weapons.reveal("spear")
    weapons.reveal("axe")
    assert ("Reach", "2.5 m") in weapons.facts().facts
    assert "Axe" not in listed(weapons)
    with pytest.raises(Refusal, match="only the GM"):
        weapons.duplicate()


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_foes_have_numbers_and_objects_do_not(start, system):
    workspace = start(system, bare=True)
    foes = Foes(workspace)
    foes.add_quick(workspace.system.quick_object())
    assert foes.facts().numbers == ()
    foes.add_quick(workspace.system.quick_foe(name="Ogre"))
    assert [caption for caption, _ in foes.facts().numbers] == foes.captions
    foes.retire_or_bring_back()
    assert (foes.rows()[1].cells[:2], undo_name(workspace)) == (("Ogre", "retired"), "retiring Ogre")
    with pytest.raises(Refusal, match="A foe is a whole sheet"):
        Spreadsheets(workspace, FOES).export_name()


def test_the_open_section_is_remembered_and_subjects_are_found(start, preferences):
    workspace = start()
    Contents(workspace, preferences).turn_to("spell")
    contents = Contents(workspace, preferences)
    assert contents.section == "spell"
    assert list(map(contents.locate, ["sword", "move", "gear/", "nothing"])) == [
        ("weapon", "sword"),
        (RULES, "move"),
        ("gear", ""),
        None,
    ]


def test_typing_the_campaigns_name_is_one_step(start):
    workspace = start(bare=True)
    overview = Overview(workspace)
    before = overview.state()
    overview.rename("Cin")
    overview.rename("Cinders ")
    assert (overview.state().name, undo_name(workspace)) == ("Cinders", "the campaign’s name")
    workspace.undo()
    assert overview.state() == before


def test_taking_a_location_from_a_body_names_the_wounded_in_fights(start, finish):
    workspace = start(bare=True)
    hurt = Wounds(general=2, injuries=(Injury(location="tail", damage=2),))
    with workspace.step("the wolves", ScreenLink("characters")) as step:
        step.put(creature("Wolf 1", "four-legs", wounds=hurt), creature("Wolf 2", "four-legs"))
    bodies = EntryList(workspace, Body)
    bodies.choose("four-legs")
    bodies.refresh()
    bodies.edit("locations", tuple(one for one in bodies.form().record.locations if one.name != "tail"))
    bodies.refresh()
    said = {row.cells[0]: row.cells[2] for row in finish(bodies.usage).state().rows}
    assert "The wound to the tail (2) is kept, but does not count" in said["Wolf 1"]
    assert not said["Wolf 2"]
