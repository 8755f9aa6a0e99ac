"""Visits every part of every screen."""

from PySide6.QtWidgets import QApplication, QTabBar

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.views.kit import Chips
from tests.gestures import click, press


def tour(window):
    """Yields the name of each part while the window shows it."""
    workspace = window.workspace
    window.reveal(ScreenLink("characters", workspace.sheets("party")[0].id))
    yield from _each_tab(window, "sheet")
    press("Ctrl+N")
    yield from _each_tab(window, "creation")
    for steps in _showing(window, Chips):
        for step in ("culture", "careers", "sheet") if steps.accessibleName() == "Steps" else ():
            steps.chosen.emit(step)
            yield from _each_tab(window, f"creation-{step}")
    window.undo()
    for section in sections(workspace):
        window.reveal(ScreenLink("campaign", f"{section.key}/"))
        yield from _each_tab(window, f"campaign-{section.key}")
    for screen in ("session", "playtest", "fight"):
        window.reveal(ScreenLink(screen))
        yield from _each_tab(window, screen)
    click(window, "Start the fight")
    yield from _each_tab(window, "turn")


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
