from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from cran_desktop.exchange.spreadsheets.list_format import list_fields
from cran_desktop.rules.cran.entries import Approach, Spell
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.d100.entries import Grant
from cran_desktop.rules.model.area import Area, Remains
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants
from cran_desktop.viewmodels.fight.fights import Fights
from tests.gestures import choose, click, click_row, find, last_toast, opened, pick, press, texts, type_in
from tests.views.screens.campaign.campaign_gestures import add_entry, enter, names, reached, settle, turn_to


def entry(page):
    return page.model.workspace.campaign.entries[page.model.key]


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_every_list_can_be_added_to_and_every_field_has_an_editor(start, window, system):
    workspace = start(system)
    for entry_type in workspace.system.entry_types:
        page = add_entry(window, entry_type.plural, "<b>Tom & Jerry")
        assert (type(entry(page)), entry(page).name) == (entry_type, "<b>Tom & Jerry")
        assert {*page.form.editors, "retired"} == {one.name for one in list_fields(entry_type)}
        assert window.minimumSizeHint().width() <= 1366


def test_typing_is_saved_for_the_entry_that_it_was_typed_in(start, window):
    workspace = start()
    page = turn_to(window, "Weapons", "Sword")
    type_in(find(page, "Damage"), "2d6")
    click_row(page.table, "Staff")
    assert [workspace.campaign.entries[one].damage for one in ("sword", "staff")] == ["2d6", "1d4+1"]
    turn_to(window, "Overview")
    press("Ctrl+Z")
    assert (window.current_screen.page, page.model.key, find(page, "Damage").text()) == (page, "sword", "1d6")


def test_wrong_dice_are_refused_and_put_back(start, window):
    start()
    page = turn_to(window, "Weapons", "Sword")
    enter(page, "Damage", "lots")
    assert "is not dice" in last_toast(window)
    assert entry(page).damage == find(page, "Damage").text() == "1d6"


def test_the_search_looks_in_every_column_and_a_heading_sorts(start, window):
    start()
    page = turn_to(window, "Spells")
    type_in(find(page, "Search spells"), "MENDING hard")
    assert page.table.rows
    assert all(row.cells[2:4] == ("Mending", "hard") for row in page.table.rows)
    page = turn_to(window, "Armour")
    header = page.table.horizontalHeader()
    spot = header.rect().center()
    spot.setX(header.sectionViewportPosition(2) + 8)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    protection = [int(row.cells[2]) for row in page.table.rows]
    assert protection == sorted(protection)


def test_an_entry_in_use_cannot_be_deleted_and_stays_on_sheets_when_retired(start, window):
    workspace = start()
    page = turn_to(window, "Weapons", "Sword")
    assert "Maud Harrow" in reached(window, page.panel)
    assert "used by Maud Harrow" in find(page, "Delete").toolTip()
    press("Del")
    assert "cannot be deleted" in last_toast(window)
    maud = workspace.get(Sheet, "maud-harrow")
    before = workspace.system.all_numbers(workspace.campaign, maud)
    click(page, "Retire")
    assert entry(page) not in workspace.campaign.offered(type(entry(page)))
    assert workspace.system.all_numbers(workspace.campaign, maud) == before
    click(page, "Bring back")
    assert entry(page).offered


def test_a_copy_is_independent_and_can_be_deleted_and_undone(start, window):
    start()
    page = turn_to(window, "Weapons", "Sword")
    press("Ctrl+D")
    enter(page, "HP", 3)
    assert (entry(page).name, entry(page).hp, page.model.find("sword").hp) == ("Sword 2", 3, 12)
    settle(window)
    click(page, "Delete")
    assert "Sword 2" not in names(page)
    press("Ctrl+Z")
    assert entry(page).name == "Sword 2"


def test_what_the_rules_need_is_never_deleted(start, window):
    start(bare=True)
    page = turn_to(window, "Manoeuvres", "Attack")
    assert "part of the rules" in find(page, "Delete").toolTip()


def test_a_change_shows_whom_it_makes_illegal(start, window):
    workspace = start()
    member = next(one for one in workspace.sheets("party") if one.abilities)
    page = turn_to(window, "Special abilities", workspace.campaign.name_of(member.abilities[0]))
    enter(page, "Cost", 99)
    assert "Now illegal" in reached(window, page.panel)[member.name]
    assert "illegal" in page.panel.verdict.text()
    press("Ctrl+Z")
    assert reached(window, page.panel)[member.name] == ""


def test_an_ability_gets_effects_and_an_immunity(start, window):
    start(bare=True)
    page = add_entry(window, "Special abilities", "Dragon blood")
    for number, stat in enumerate(["AT", "Strength", "immunity"], 1):
        click(page, "+ Add an effect")
        choose(find(page, f"Changes (effect {number})", QComboBox), stat)
    enter(page, "By (effect 2)", 2)
    enter(page, "Against (effect 3)", "fire")
    click(page, "Remove effect 1")
    assert entry(page).effects == (
        Modifier(stat="ST", amount=2),
        Modifier(stat="immunity", damage_type="fire"),
    )


def test_a_task_gets_a_difficulty_and_a_minimum_for_each_skill(start, window):
    start()
    page = add_entry(window, "Tasks", "Scale the Wall")
    click(page, "+ Add a skill")
    choose(find(page, "Skill (skill 1)", QComboBox), "Burglar")
    choose(find(page, "Difficulty (skill 1)", QComboBox), "easy")
    enter(page, "Minimum level (skill 1)", 3)
    click(page, "+ Add a skill")
    assert entry(page).approaches == (Approach(skill="burglar", difficulty="easy", minimum=3), Approach())


def test_a_style_is_told_when_it_does_not_cover_what_it_lists(start, window):
    start()
    page = add_entry(window, "Fighting styles", "Reaping")
    click(page, "Add to Weapons covered")
    type_in(find(opened(window), "Search"), "greatsword", enter=True)
    opened(window).close()
    assert entry(page).weapons == ("greatsword",)
    assert "Greatsword needs both hands" in texts(page)
    click(page, "Two-handed")
    assert "needs both hands" not in texts(page)


def test_a_spell_needs_a_college(start, window):
    start(bare=True)
    click(turn_to(window, "Spells"), "New spell")
    assert last_toast(window) == "A spell needs a college. Add one to that list first."


def test_a_retired_college_keeps_its_name_on_its_spells(start, window):
    workspace = start()
    spell = workspace.campaign.offered(Spell)[0]
    college = workspace.campaign.name_of(spell.college)
    click(turn_to(window, "Colleges", college), "Retire")
    assert find(turn_to(window, "Spells", spell.name), "College").currentText() == f"{college} (retired)"


def test_manoeuvres_are_offered_in_the_order_that_the_gm_gives_them(start, window):
    workspace = start(bare=True)
    click(turn_to(window, "Manoeuvres", "Guard"), "Move up")
    page = add_entry(window, "Manoeuvres", "Feint")
    offered = [one.name for one in workspace.campaign.offered(Manoeuvre)]
    assert offered == names(page)
    assert (offered[:3], offered[-1]) == (["Attack", "Guard", "Press"], "Feint")


def test_a_career_orders_its_skills_and_a_culture_gives_them_points(start, window):
    start("d100", bare=True)
    page = add_entry(window, "Careers", "Wrestler")
    for number, skill in enumerate(["Punch", "Grapple"], 1):
        click(page, "+ Add a skill")
        choose(find(page, f"Skill (skill {number})", QComboBox), skill)
    click(page, "Move skill 2 up")
    assert entry(page).skills == ("grapple", "punch")
    page = add_entry(window, "Cultures", "Borderers")
    click(page, "+ Add a skill")
    choose(find(page, "Skill (skill 1)", QComboBox), "Language")
    enter(page, "Speciality (skill 1)", "Welsh")
    enter(page, "Points (skill 1)", 20)
    assert entry(page).grants == (Grant(skill="language", speciality="Welsh", points=20),)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_quick_foe_is_added_copied_deleted_and_opened(start, window, system):
    workspace = start(system, bare=True)
    page = turn_to(window, "Foes")
    pick(find(page, "Add"), "Quick foe…")
    type_in(find(opened(window), "Name"), "Ogre")
    click(opened(window), "Add")
    enter(page, "Threat", "deadly")
    click(page, "Duplicate")
    assert [list(row.cells[:3]) for row in page.table.rows] == [
        ["Ogre", "", "deadly"],
        ["Ogre 2", "", "deadly"],
    ]
    click(page, "Delete")
    click(page, "Open the sheet")
    assert window.screen_key == "characters"
    assert [window.current_screen.sheet_id] == [one.id for one in workspace.sheets("foe")]


def test_a_retired_foe_is_not_offered_for_fights(start, window):
    muster = AddCombatants(Fights(start()))
    page = turn_to(window, "Foes", "Cave bear")
    click(page, "Retire")
    assert muster.candidates("cave bear") == []
    click(page, "Bring back")
    assert [one.name for one in muster.candidates("cave bear")] == ["Cave bear"]


def test_the_overview_names_the_campaign_and_offers_its_commands(start, window):
    workspace = start()
    page = turn_to(window, "Overview")
    enter(page, "Name of the campaign", "Cinders")
    assert workspace.campaign.info.name == "Cinders"
    pick(find(page, "Campaigns"), "New campaign…")
    assert opened(window).windowTitle() == "New campaign"


def test_a_place_shows_its_entry_even_behind_a_search(start, window):
    start()
    page = turn_to(window, "Weapons")
    type_in(page.search, "bow")
    window.reveal(ScreenLink("campaign", "sword"))
    assert page.table.chosen_key() == "sword"


def test_a_players_copy_is_a_reference_with_no_secrets(start, window, campaigns):
    campaign = start().campaign
    secret = replace(campaign.entries["axe"], secret=True)
    entries = campaign.with_entries([secret]).entries.values()
    workspace = campaigns.add(replace(campaign.info, id="player", for_player=True), list(entries))
    page = turn_to(window, "Weapons", "Sword")
    assert "1d6" in texts(page)
    assert "Axe" not in names(page)
    assert not [one for one in page.findChildren(QAbstractButton) if one.isVisible()]
    assert "Foes" not in [row.cells[0] for row in window.current_screen.sidebar.rows]
    QApplication.clipboard().setText("Name\tDamage\nClub\t1d6")
    for keys in ("Del", "Ctrl+N", "Ctrl+D", "Ctrl+V"):
        press(keys)
    assert not find(turn_to(window, "House rules", "Starting chp"), "Starting chp").isEnabled()
    press("Del")
    assert workspace.history.to_undo is None


def test_a_step_that_changes_nothing_on_the_page_redraws_none_of_it(monkeypatch, start, window):
    workspace = start()
    page = turn_to(window, "Weapons", "Sword")
    redrawn = []
    for pane in (page, page.form, page.panel):
        monkeypatch.setattr(pane, "redraw", redrawn.append)
    with workspace.step("a note", ScreenLink("characters")) as step:
        step.put(replace(workspace.get(Sheet, "maud-harrow"), description="Tall"))
    settle(window)
    assert redrawn == []


def test_an_area_and_the_zone_that_it_leaves_are_set_on_the_form(start, window):
    start()
    page = turn_to(window, "Spells", "Ember dart")
    choose(find(page, "Shape"), "Cone")
    enter(page, "Size of the area", 0)
    assert "An area needs a size" in last_toast(window)
    enter(page, "Size of the area", 9)
    choose(find(page, "What it leaves"), "Stays as smoke")
    choose(find(page, "Those in it have"), "Darkness")
    enter(page, "Harm each turn", "1d4")
    stays = Remains(looks="smoke", harm="1d4", situation="darkness")
    assert entry(page).area == Area(shape="cone", size=9, stays=stays)
    choose(find(page, "Shape"), "One target")
    assert entry(page).area is None
