"""Deals on the Gear page, in the window."""

import pytest

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.gear.hoards import STASH
from cran_desktop.views.kit import SimpleTable
from tests.gestures import choose, click, click_row, find, opened, pick, press, type_in


@pytest.mark.parametrize(("system", "bag"), [("cran", "Salt sack"), ("d100", "Holdall")])
def test_things_are_bought_packed_sold_and_given_to_the_stash(window, start, qtbot, system, bag):
    workspace = start(system)
    window.reveal(ScreenLink("characters", workspace.sheets("party")[0].id))
    view = window.current_screen.sheet_view
    if system == "d100":
        click(view, "Gear")
    money = view.model.sheet.money
    click(view, "Add gear")
    shop = opened(window)
    type_in(shop.search, bag, enter=True)
    type_in(shop.search, "lockpicks")
    type_in(find(shop, "How many"), "3")
    click(shop, "Take")
    click(shop, "Close")

    table = find(view, "Gear", SimpleTable)
    click_row(table, "Lockpicks × 3")
    choose(find(view, "Where"), f"in {bag}")
    pick(find(view, "More for this item"), "Sell…")
    sale = opened(window)
    type_in(find(sale, "How many"), "4", enter=True)
    assert "has 3 × Lockpicks, not 4" in sale.problem.text()
    type_in(find(sale, "How many"), "2", enter=True)
    assert view.model.sheet.money == money + workspace.campaign.entries["lockpicks"].price

    click_row(table, bag)
    pick(find(view, "More for this item"), "Give…")
    choose(find(opened(window), "To"), "Party stash")
    click(opened(window), "Give")
    # The stash comes before the command "Undo giving … to Party stash".
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press("Ctrl+K")
    type_in(opened(window).search, "party stash", enter=True)
    qtbot.waitUntil(lambda: window.current_screen.model.sheet_id == STASH)
    assert [row.cells[0] for row in find(window, "Gear", SimpleTable).rows] == [bag, "↳ Lockpicks"]
    stashed = find(window, "Gear", SimpleTable)
    assert stashed.chosen_key() == stashed.rows[0].key
    click_row(stashed, "↳ Lockpicks")
    pick(find(window, "More for this item"), "Give…")
    click(opened(window), "Give")
    assert view.model.sheet.history[-1].text == "Got Lockpicks from Party stash"


@pytest.mark.parametrize(("system", "vehicle"), [("cran", "Salt wagon"), ("d100", "Motorcycle")])
def test_a_companion_is_one_of_the_campaigns_or_made_up_and_its_sheet_opens(window, start, system, vehicle):
    workspace = start(system)
    owner = workspace.sheets("party")[0].id

    def asked_for(command):
        window.reveal(ScreenLink("characters", owner))
        pick(find(window.current_screen, "This character"), command)
        return opened(window)

    for command, name in [("Add a mount or companion…", "Horse"), ("Add a cart or vehicle…", vehicle)]:
        type_in(find(asked_for(command), "Search the campaign"), name.lower(), enter=True)
        assert window.current_screen.sheet_view.model.sheet.name == name
    click(asked_for("Add a mount or companion…"), "Make one up…")
    click(opened(window), "Add")
    assert [one.name for one in workspace.sheets("companion")] == ["Horse", vehicle, "Companion"]
