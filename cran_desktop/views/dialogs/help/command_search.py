"""Any command, character, fight, entry or page of the manual, by typing part of its name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.dialogs.help.manual import pages, show_manual
from cran_desktop.views.kit import Dialog, Row, SearchBox, SearchList, SimpleTable, guarded
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import AppWindow

MOST_SHOWN = 60


@dataclass(frozen=True)
class _Offer:
    name: str
    where: str
    run: Callable[[], object]
    keys: str = ""


def _commands(actions: list[QAction], where: str) -> Iterator[_Offer]:
    for action in actions:
        if action.isEnabled() and action.isVisible() and action.text() and not action.menu():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield _Offer(_as_shown(action.text()), where, action.trigger, keys)


def _as_shown(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.partition("\t")[0].split("&&"))


def _buttons(window: AppWindow) -> Iterator[_Offer]:
    """Those in sight, and what their menus hold: many are a long way off by Tab."""
    for button in window.findChildren(QPushButton):
        if button.window() is window and button.isVisible() and button.isEnabled():
            name = button.accessibleName() or _as_shown(button.text())
            if menu := button.menu():
                menu.aboutToShow.emit()
                yield from _commands(menu.actions(), name)
            else:
                yield _Offer(name, "On this screen", button.click)


def _offers(window: AppWindow) -> Iterator[_Offer]:
    if screen := window.current_screen:
        for part in (screen, *screen.findChildren(QWidget)):
            if part.isVisible() and not isinstance(part, QMenu):
                yield from _commands(part.actions(), window.screen_key.capitalize())
    for menu in window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        yield from _commands(menu.actions(), menu.title().replace("&", ""))
    if workspace := window.campaigns.workspace:
        for heading in workspace.headings(Sheet, "party", "foe"):
            yield _Offer(
                heading.name,
                heading.group.capitalize(),
                partial(window.reveal, ScreenLink("characters", heading.id)),
            )
        for heading in workspace.headings(Fight, "running", "paused", "prepared", "over"):
            yield _Offer(
                heading.name,
                f"Fight, {heading.group}",
                partial(window.reveal, ScreenLink("fight", heading.id)),
            )
        for entry in workspace.campaign.entries.values():
            yield _Offer(entry.name, entry.plural, partial(window.reveal, ScreenLink("campaign", entry.id)))
        for setting in workspace.campaign.settings.values():
            yield _Offer(
                setting.label, "House rules", partial(window.reveal, ScreenLink("campaign", setting.key))
            )
    for name, title in pages().items():
        yield _Offer(title, "Manual", partial(show_manual, window, name))


class CommandSearch(Dialog):
    def __init__(self, window: AppWindow, title: str, offers: list[_Offer]) -> None:
        super().__init__(window, title)
        self._window = window
        self._offers = offers
        self.search = SearchBox("What to find", "Type part of its name, then Enter")
        self.table = SimpleTable("Found", ["", "", ""], right=[2], empty_text="Nothing has that name.")
        self.table.setMinimumSize(scaled(560), scaled(340))
        found = SearchList(self.search, self.table, most=MOST_SHOWN)
        found.opened.connect(self._run)
        found.set_rows(
            Row(
                str(at),
                [one.name, one.where, one.keys],
                tones={1: "muted", 2: "muted"},
                words=(one.name, one.where),
            )
            for at, one in enumerate(offers)
        )
        self.body.addWidget(found)

    def _run(self) -> None:
        if key := self.table.chosen_key():
            self.accept()
            # Once the window is active again, since many commands move the keyboard's focus.
            QTimer.singleShot(0, self._window, guarded(self._window, self._offers[int(key)].run))


def find_anything(window: AppWindow) -> None:
    offers = list(_offers(window))
    named = {one.name for one in offers}
    offers += [one for one in _buttons(window) if one.name not in named]
    CommandSearch(window, "Find a command, or anything else", offers).open()


def show_shortcuts(window: AppWindow) -> None:
    screen = window.current_screen
    where = window.screen_key.capitalize()
    others = [_Offer(name, where, lambda: None, keys) for name, keys in (screen.other_keys if screen else ())]
    CommandSearch(window, "Keyboard shortcuts", others + [one for one in _offers(window) if one.keys]).open()
