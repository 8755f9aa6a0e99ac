"""Handing out loot in the window. What counts as loot is tested with the view-model."""

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.exports import export_character
from tests.gestures import click, click_row, find, opened, pick, press, type_in


def searched(window, workspace):
    """The list of loot of the starter's first fight, whose foes gave up at once."""
    window.reveal(ScreenLink("fight", workspace.headings(Fight, "prepared")[0].id))
    screen = window.current_screen
    screen.fights.start()
    screen.fights.finish()
    assert not screen.preparation.loot.table.rows
    click(screen, "Also search those who still stand, and allies")
    return screen.preparation.loot.table


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_foes_thing_is_given_once_and_the_foe_can_fight_again(window, start, system, tmp_path):
    workspace = start(system)
    table = searched(window, workspace)
    before = workspace.sheets("party")[0]
    foes = workspace.sheets("copy")
    table.setFocus()
    press("Down")
    name = table.rows[table.currentIndex().row()].cells[0]
    pick(find(window, "Give to"), before.name)

    after = workspace.get(Sheet, before.id)
    assert after.history[-1].text == f"Took {name} as loot"
    assert [row.cells[3] for row in table.rows if row.cells[3]] == [before.name]
    assert workspace.sheets("copy") == foes
    export_character(workspace, before.id, tmp_path / "sent.cranchar")
    assert read_any(tmp_path / "sent.cranchar").sheet == after
    click_row(table, before.name)
    assert not find(window, "Give to").isEnabled()
    press("Ctrl+Z")
    assert find(window, "Give to").isEnabled()


def test_after_the_money_is_shared_give_to_offers_the_first_thing(window, start):
    workspace = start()
    with workspace.step("a seventh", ScreenLink()) as step:  # So that the money does not divide evenly.
        step.put(workspace.sheets("party")[0].but(id="seventh", name="Zed"))
    table = searched(window, workspace)
    before = workspace.sheets("party")
    assert table.rows[0].cells[:3] == ("Money", "", "36")
    pick(find(window, "Give to"), "Everyone, in equal shares")
    after = workspace.sheets("party")
    gains = [round(new.money - old.money, 2) for old, new in zip(before, after, strict=True)]
    assert sorted(gains) == [5.14] * 5 + [5.15] * 2

    assert find(window, "Give to").isEnabled()
    pick(find(window, "Give to"), before[1].name)
    assert [row.cells[3] for row in table.rows[:2]] == ["Everyone", before[1].name]


def test_treasure_is_added_and_sold_with_all_the_rest(window, start):
    workspace = start()
    table = searched(window, workspace)
    click(window.current_screen, "Treasure")
    treasure = opened(window)
    click(treasure, "Add gear")
    type_in(opened(window).search, "spyglass", enter=True)
    click(opened(window), "Close")
    assert treasure.page.table.rows[0].cells[0] == "Spyglass"
    click(treasure, "Done")
    assert table.rows[1].cells == ("Spyglass", "", "60", "")
    table.selectAll()
    pick(find(window, "Sell"), "Party stash")
    assert {row.cells[3] for row in table.rows[1:]} == {"Sold"}
    assert workspace.sheets("stash")[0].money == pytest.approx(
        sum(float(row.cells[2]) for row in table.rows[1:])
    )
