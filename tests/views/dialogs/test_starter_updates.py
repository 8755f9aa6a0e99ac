"""The offer of a newer starter, in the window."""

from cran_desktop.storage.history import ScreenLink
from tests.gestures import click, find, last_toast, opened, pick, press, texts
from tests.saved_formats.starters import PORT_MERIDIAN, open_old_starter


def test_the_offer_is_declined_found_again_reviewed_taken_and_undone(open_library, open_window, tmp_path):
    window = open_window(campaigns=open_old_starter(open_library, tmp_path, PORT_MERIDIAN))
    window.reveal(ScreenLink("campaign", "overview/"))
    assert "has updates" in texts(window)
    click(window, "No thanks")
    assert "has updates" not in texts(window)

    pick(find(window.current_screen, "Campaigns"), "Updates from the starter…")
    dialog = opened(window)
    click(dialog, "Tick none")
    click(dialog, "Firebug")
    assert find(dialog, "Petrol bomb").isChecked()
    assert dialog.tabs.tabText(0).startswith("New · 3 of")
    dialog.tabs.setCurrentIndex(1)
    click(dialog, "Tick none")
    click(dialog, "Pistol")
    click(dialog, "Take 4 updates")
    assert last_toast(window).startswith("Took 4 updates")
    entries = window.workspace.campaign.entries
    assert (entries["pistol"].magazine, entries["rifle"].magazine, "petrol-bomb" in entries) == (15, 0, True)

    window.activateWindow()
    press("Ctrl+Z")
    assert "petrol-bomb" not in window.workspace.campaign.entries


def test_updates_are_mentioned_once_on_any_screen(open_library, open_window, tmp_path, qtbot):
    window = open_window(campaigns=open_old_starter(open_library, tmp_path, PORT_MERIDIAN))
    qtbot.waitUntil(lambda: "has updates" in last_toast(window))
    assert window.screen_key != "campaign"
    again = open_window("again", campaigns=window.campaigns)
    qtbot.wait(10)
    assert not last_toast(again)
