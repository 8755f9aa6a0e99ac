import pytest
from PySide6.QtWidgets import QLineEdit

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.systems import SYSTEMS
from tests.gestures import click, find, opened, pick, press, texts, type_in


def test_a_campaign_is_started_renamed_deleted_and_restored(window):
    click(window, "New d100 campaign…")
    type_in(find(opened(window), "Name", QLineEdit), "<b>Tom & Jerry")
    click(opened(window), "The bare rules")
    click(opened(window), "Start the campaign")
    assert window.bar.switcher.text() == "<b>Tom && Jerry · d100"

    pick(window.bar.switcher, "Rename this campaign…")
    type_in(find(opened(window), "Name", QLineEdit), "Harbour", enter=True)
    assert window.windowTitle().startswith("Harbour")

    pick(window.bar.switcher, "Delete this campaign")
    assert "Play the sample" in texts(window)
    pick(pick(pick(window.menus.file, "Campaigns"), "Bring back a deleted campaign"), "Harbour · d100")
    assert window.windowTitle().startswith("Harbour")
    window.activateWindow()
    window.bar.switcher.setFocus()
    press("Ctrl+Z")
    assert window.windowTitle().startswith("<b>Tom & Jerry")


def test_an_empty_name_is_refused_in_the_dialog(window, start):
    start(bare=True)
    pick(window.bar.switcher, "Rename this campaign…")
    type_in(find(opened(window), "Name", QLineEdit), " ", enter=True)
    assert "Name is missing." in texts(opened(window))


def test_the_campaign_last_in_use_opens_again(window, start, open_window):
    start("cran", bare=True)
    start("d100", bare=True)
    reopened = open_window()
    assert reopened.workspace.system.key == "d100"
    assert reopened.bar.tabs.size() == reopened.bar.tabs.sizeHint()


def test_a_copy_of_a_campaign_with_the_longest_name_gets_a_name_that_fits(campaigns):
    original = campaigns.start(SYSTEMS["cran"], "x" * MAX_NAME, bare=True).campaign.info
    assert campaigns.copy(original, "").campaign.info.name.endswith("x 2")


@pytest.mark.parametrize(("title", "ready"), [("CRAN Fantasy", False), ("d100", False), ("d100", True)])
def test_a_new_campaign_has_the_ready_characters_only_when_asked(window, title, ready):
    click(window, f"New {title} campaign…")
    if ready:
        click(opened(window), "With its ready characters as the party")
    click(opened(window), "Start the campaign")
    workspace = window.workspace
    assert window.screen_key == "campaign"
    assert bool(workspace.sheets("party")) == ready
    assert {len(workspace.scene(one.id).sides_standing()) for one in workspace.everything(Fight)} == {
        1 + ready
    }


def test_in_a_narrow_window_the_names_give_way_to_the_screens_tabs(window, start, qtbot):
    start(bare=True)
    window.campaigns.rename("The long and winding road to the sea")
    window.resize(860, 600)
    qtbot.waitUntil(lambda: window.bar.width() == 860)
    assert "…" in find(window, "Undo renaming the campaign").text()
    assert window.bar.tabs.width() >= window.bar.tabs.sizeHint().width()
