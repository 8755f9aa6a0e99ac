"""Making a character and planning ahead, in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.model.templates import KitItem, Template
from cran_desktop.rules.model.wishes import Wish
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.incoming_files import start_players_copy
from cran_desktop.views.kit import ElidedLabel
from cran_desktop.views.screens.characters.paper_preview import PaperPreview
from tests.gestures import click, find, last_toast, opened, pick, press, texts, type_in


@pytest.mark.parametrize(
    ("system", "typed", "weapon", "lost"),
    [("cran", "warden", "sword", "6 chp"), ("d100", "detective", "pistol", "10 points")],
)
def test_a_player_with_only_the_pack_finishes_a_template_by_keyboard(
    campaigns, window, system, typed, weapon, lost
):
    workspace = start_players_copy(campaigns, starter_campaign(SYSTEMS[system]), 1)
    window.reveal(ScreenLink("characters"))
    assert "Yours to spend" in texts(window)
    QTest.keyClicks(window.focusWidget(), typed)
    press("Return")
    QTest.keyClicks(window.focusWidget(), "Wren")
    press("Return")
    while window.current_screen.sheet_view.steps.step != "sheet":
        assert (
            f"Finishing now would lose {lost}."
            in find(window, "Steps").parent().findChild(ElidedLabel).text()
        )
        press("Ctrl+Return")
    assert f"⚠ Finishing now would lose {lost}." in texts(window)
    press("Ctrl+Return")
    [wren] = workspace.sheets("party")
    assert (wren.name, wren.finished, wren.items[0].entry, wren.items[0].in_use) == (
        "Wren",
        True,
        weapon,
        True,
    )
    assert "Send the sheet to your GM with Share." in last_toast(window)


def test_a_gm_rolls_a_character_makes_a_template_of_it_and_edits_that(start, window):
    workspace = start()
    window.reveal(ScreenLink("characters"))
    party = workspace.sheets("party")
    press("Ctrl+N")
    window.current_screen.list.setFocus()
    press("Del")
    press("Ctrl+N")
    press("Esc")
    assert (workspace.sheets("party"), window.current_screen.sheet_id) == (party, party[0].id)

    press("Ctrl+N")
    click(window, "At random")
    QTest.keyClicks(window.focusWidget(), "archery")
    first = texts(window)
    click(window, "Roll another")
    shown = texts(window)
    click(window, "Start with this one")
    made = workspace.sheets("party")[-1]
    outline = workspace.system.making.outline(workspace.campaign, made)
    assert made.skills["archery"] == 5
    assert all(text in shown for text in outline.values())
    assert shown != first

    pick(find(window, "This character"), "Make a template…")
    type_in(find(opened(window), "Name of the template"), "<b>Bow & arrow", enter=True)
    template = workspace.campaign.offered(Template)[-1]
    assert (template.name, template.trades[0]) == ("<b>Bow & arrow", "archery")
    window.reveal(ScreenLink("campaign", template.id))
    type_in(find(window, "Quantity (item 2)"), "7", enter=True)
    assert workspace.campaign.entries[template.id].kit[1] == KitItem(entry=template.kit[1].entry, quantity=7)


@pytest.mark.parametrize(
    ("system", "who", "skill", "level"),
    [("cran", "maud-harrow", "smith", 3), ("d100", "anders-quill", "chess", 30)],
)
def test_a_level_out_of_reach_is_looked_at_wished_for_and_dropped(start, window, system, who, skill, level):
    workspace = start(system)
    window.reveal(ScreenLink("characters", who))
    window.current_screen.show_part("plans")
    click(window, "Plan ahead…")
    dialog = opened(window)
    QTest.keyClicks(dialog.search, f"{skill}+++-")
    assert dialog.gains.rows
    assert " away" in texts(dialog)
    QTest.keyClick(dialog.search, Qt.Key.Key_Return)
    click(dialog, "Close")
    assert window.current_screen.sheet_view.model.sheet.wishes == (Wish(skill=skill, level=level),)
    [row] = find(window, "Wish list", QTableView).rows
    assert (row.cells[0], row.cells[3].split()[-1]) == (skill.capitalize(), "evenings")
    click(window, "Remove the wish")
    assert find(window, "Wish list", QTableView).rows == []
    workspace.undo()
    assert len(find(window, "Wish list", QTableView).rows) == 1


def test_a_large_window_shows_the_whole_sheet_of_the_chosen_template(qtbot, start, window):
    start()
    window.reveal(ScreenLink("characters"))
    press("Ctrl+N")
    card = window.findChild(PaperPreview)
    assert not card.isVisible()
    window.resize(1920, 1040)
    qtbot.waitUntil(lambda: bool(card.preview.pages))
    first = card.preview.grab().toImage()
    press("Down")
    qtbot.waitUntil(lambda: card.preview.grab().toImage() != first)
    type_in(QApplication.focusWidget(), "no such template")
    qtbot.waitUntil(lambda: not card.preview.pages)
    assert not card.preview.verticalScrollBar().maximum()
