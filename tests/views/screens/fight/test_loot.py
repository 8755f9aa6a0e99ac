import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.exports import export_character
from tests.gestures import find, pick, press


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_foes_thing_is_given_once_and_the_foe_can_fight_again(window, start, system, tmp_path):
    workspace = start(system)
    window.reveal(ScreenLink("fight", workspace.headings(Fight, "prepared")[0].id))
    screen, before = window.current_screen, workspace.sheets("party")[0]
    screen.fights.start()
    screen.fights.finish()
    foes, table = workspace.sheets("copy"), screen.preparation.loot.table
    table.setFocus()
    press("Down")
    press("Down")
    name = table.rows[table.currentIndex().row()].cells[0]
    pick(find(screen, "Give to"), before.name)

    after = workspace.get(Sheet, before.id)
    assert after.items[:-1] == before.items
    assert name.startswith(workspace.system.belongings(workspace.campaign, after)[-1].name)
    assert [row.cells[3] for row in table.rows if row.cells[3]] == [before.name]
    assert find(screen, "Give to").isEnabled() is False
    assert workspace.sheets("copy") == foes
    export_character(workspace, before.id, tmp_path / "sent.cranchar")
    assert read_any(tmp_path / "sent.cranchar").sheet == after
    press("Ctrl+Z")
    assert find(screen, "Give to").isEnabled()


def test_the_foes_money_is_shared_to_the_last_hundredth(window, start):
    workspace = start()
    window.reveal(ScreenLink("fight", workspace.headings(Fight, "prepared")[0].id))
    screen, before = window.current_screen, workspace.sheets("party")
    screen.fights.start()
    screen.fights.finish()
    table = screen.preparation.loot.table
    assert table.rows[0].cells[:2] == ["Money", "32"]
    table.selectRow(0)
    pick(find(screen, "Give to"), "Everyone, in equal shares")
    gains = [
        round(new.money - old.money, 2) for old, new in zip(before, workspace.sheets("party"), strict=True)
    ]
    assert gains == [5.34, 5.34, 5.33, 5.33, 5.33, 5.33]
    assert table.rows[0].cells[0] != "Money"


@pytest.mark.parametrize(("system", "name"), [("cran", "Wolf"), ("d100", "Guard dog")])
def test_teeth_are_not_loot(start, system, name):
    workspace = start(system)
    beast = next(one for one in workspace.sheets("foe") if one.name == name)
    assert beast.items
    assert workspace.system.belongings(workspace.campaign, beast) == []
