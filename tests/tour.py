"""Visits every part of every screen, and the dialogs that open from it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTabBar
from shiboken6 import isValid

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.views.kit import Chips
from cran_desktop.views.screens.fight.ground_card import GroundCard
from tests.gestures import click, find, open_windows, pick, press
from tests.map_files import add_map, picture
from tests.outside import no_outside_world


def tour(window):
    """Yields the name of each part while the window shows it."""
    workspace = window.workspace
    window.reveal(ScreenLink("characters", workspace.sheets("party")[0].id))
    yield from _each_tab(window, "sheet")
    for pages in _showing(window, Chips):
        for page in (
            ("gear", "life", "plans", "notes", "history", "skills")
            if pages.accessibleName() == "Pages"
            else ()
        ):
            pages.chosen.emit(page)
            yield from _each_tab(window, f"sheet-{page}")
    press("Ctrl+N")
    if workspace.system.making:
        yield "templates"
        press("Ctrl+N")  # Whoever looked round may have left the page.
        click(window, "At random")
        yield "random"
        press("Ctrl+N")
        click(window, "From nothing")
    yield from _each_tab(window, "creation")
    for steps in _showing(window, Chips):
        later = [*window.current_screen.sheet_view.steps.titles, "sheet"][1:]
        for step in later if steps.accessibleName() == "Steps" else ():
            steps.chosen.emit(step)
            yield from _each_tab(window, f"creation-{step}")
    while workspace.history.to_undo:
        window.undo()
    for section in sections(workspace):
        window.reveal(ScreenLink("campaign", f"{section.key}/"))
        yield from _each_tab(window, f"campaign-{section.key}")
    window.reveal(ScreenLink("campaign", "maps/"))
    pick(find(window, "Add"), "Blank map")
    yield "campaign-map"
    click(window, "Draw")
    yield "campaign-map-drawing"
    window.undo()
    window.reveal(ScreenLink("campaign", f"maps/{add_map(workspace, picture()).id}"))
    yield "campaign-map-picture"
    window.undo()
    for screen in ("session", "playtest", "fight"):
        window.reveal(ScreenLink(screen))
        yield from _each_tab(window, screen)
    click(window, "Start the fight")
    yield from _each_tab(window, "turn")
    if _showing(window, GroundCard):
        yield from _ground(window, window.current_screen.ground)


def _ground(window, card):
    """The ground's bars, with a zone selected and a flat TV, so that their forms can be opened."""
    pick(card.players.button, "Fog, lifted by hand")
    yield "ground-fog"
    click(card, "Draw")
    click(card, "Zone")
    middle = card.canvas.rect().center()
    QTest.mousePress(card.canvas, Qt.MouseButton.LeftButton, pos=middle - QPoint(60, 60))
    QTest.mouseMove(card.canvas, middle)
    QTest.mouseRelease(card.canvas, Qt.MouseButton.LeftButton, pos=middle + QPoint(60, 60))
    yield "ground-drawing"
    pick(card.map, "Set the scale")
    yield "ground-grid"
    click(card, "Move")
    window.menus.players.show()
    pick(card.players.button, "TV laid flat, at true scale")
    window.activateWindow()
    click(card, "Whole window")
    yield "ground-whole"
    window.menus.players.close()


def dialogs_in_sight(window, tried):
    """Yields the name of each button or command that opens a dialog or a popover, with that while it is open.

    Whatever else they do is undone. Those whose names are in `tried` are left out, and the others are added to it.
    """
    screen = window.screen_key
    last_step = window.workspace.history.to_undo
    for name, use in _commands(window):
        if name in tried:
            continue
        tried.add(name)
        with no_outside_world():
            use()
        QApplication.processEvents()
        for popup in open_windows(window):
            yield name, popup
            popup.close()
        while window.workspace.history.to_undo != last_step:
            window.undo()
        window.reveal(ScreenLink(screen))
        window.activateWindow()


def _commands(window):
    """The screen's buttons, and the commands in any menu whose "…" says that they ask something."""
    menus = [window.menus.file, window.menus.edit, window.bar.switcher.menu()]
    for button in _showing(window, QPushButton):
        if not (isValid(button) and button.isVisible() and button.isEnabled()):
            continue
        if button.menu():
            menus.append(button.menu())
        elif not button.isCheckable() and button.property("role") != "small":
            yield button.accessibleName() or button.text(), button.click
    for menu in filter(isValid, menus):
        menu.aboutToShow.emit()
        for action in menu.actions():
            if isValid(action) and action.isEnabled() and action.text().endswith("…"):
                yield action.text(), action.trigger


def _showing(window, kind):
    for _ in range(3):  # Each pass lays out one more level of nested widgets.
        QApplication.processEvents()
    return [one for one in window.pages.findChildren(kind) if one.isVisible()]


def _each_tab(window, name, outer=()):
    bars = [bar for bar in _showing(window, QTabBar) if bar not in outer]
    if not bars:
        yield name
    for bar in bars:
        for number in filter(bar.isTabVisible, range(bar.count())):
            bar.setCurrentIndex(number)
            yield from _each_tab(window, f"{name}-{bar.tabText(number).lower()}", (*outer, *bars))
        bar.setCurrentIndex(0)
