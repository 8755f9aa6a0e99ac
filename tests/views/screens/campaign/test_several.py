import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.sheet import Sheet
from tests.gestures import click, last_toast, press, texts
from tests.views.screens.campaign.campaign_gestures import turn_to


def choose(page, *rows):
    for at, row in enumerate(rows):
        spot = page.table.visualRect(page.table.model().index(row, 0)).center()
        keys = Qt.KeyboardModifier.ControlModifier if at else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, keys, spot)
    return page.table.chosen_keys()


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_several_rows_are_marked_retired_and_deleted_each_as_one_step(window, start, system):
    workspace = start(system)
    page = turn_to(window, "Weapons")
    click(page, "Duplicate")
    before = dict(workspace.campaign.entries)
    page.table.scrollToTop()
    keys = choose(page, 0, 2, 3)
    assert "3 chosen" in texts(page)
    click(page, "Mark secret")
    click(page, "Retire")
    changed = [one for key, one in workspace.campaign.entries.items() if one != before[key]]
    assert {(one.id, one.secret, one.retired) for one in changed} == {(key, True, True) for key in keys}
    workspace.undo()
    workspace.undo()
    assert workspace.campaign.entries == before

    page.table.setFocus()
    press("Ctrl+A")
    press("Del")
    left = workspace.campaign.entries
    assert len(left) < len(before)
    assert all(
        key in left for one in (*workspace.everything(Sheet), *left.values()) for key in references(one)
    )
    assert "only to be retired" in last_toast(window)
    assert len(page.table.chosen_keys()) == len(page.table.rows)
    workspace.undo()
    assert workspace.campaign.entries == before

    page = turn_to(window, "Foes")
    keys = choose(page, 0, 1)
    click(page, "Retire")
    assert {one.id for one in workspace.sheets("foe") if one.retired} == set(keys)
    click(page, "Delete")
    assert (workspace.find_all(Sheet, keys), workspace.history.to_undo.name) == ([], "deleting 2 foes")

    page = turn_to(window, "Maps")
    keys = choose(page, 0, 1)
    click(page, "Delete")
    assert (len(keys), workspace.find_all(GroundMap, keys)) == (2, [])
