"""The menu bar."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.navigation import SCREEN_TABS
from cran_desktop.views.dialogs.campaigns import ask_for_campaign, fill_campaign_menu
from cran_desktop.views.dialogs.help.about import show_about
from cran_desktop.views.kit import guarded
from cran_desktop.views.kit.keys import send_key
from cran_desktop.views.shared.window import AppWindow

if TYPE_CHECKING:
    from cran_desktop.views.screens.players.window import PlayersWindow

Keys = QKeySequence.StandardKey
THEMES = {"system": "Theme as the system", "light": "Light theme", "dark": "Dark theme"}
# By these very words Qt knows which commands to hand to a Mac's own Open and Save dialogs.
EDITING_KEYS = {"Cut": Keys.Cut, "Copy": Keys.Copy, "Paste": Keys.Paste, "Select All": Keys.SelectAll}


def _close_active_window() -> None:
    if window := QApplication.activeWindow():
        window.close()


def _minimise_active_window() -> None:
    if window := QApplication.activeWindow():
        window.showMinimized()


class Menus:
    """The window's File, Edit, View and Help menus."""

    def __init__(
        self, window: AppWindow, ask_for_files: Callable[[], object], show_backups: Callable[[], object]
    ) -> None:
        self._window = window
        self._conditions: list[tuple[QAction, Callable[[], bool]]] = []
        bar = window.menuBar()
        self.file = bar.addMenu("&File")
        self.edit = bar.addMenu("&Edit")
        self.view = bar.addMenu("&View")
        self.help = bar.addMenu("&Help")
        self._fill_file(ask_for_files, show_backups)
        self._fill_edit()
        self._fill_view()
        self._fill_help()

    def add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        shortcut: str | QKeySequence.StandardKey = "",
        when: Callable[[], bool] | None = None,
    ) -> QAction:
        """Adds a command to a menu. With `when`, it exists only in campaigns for which that holds."""
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(shortcut))
        action.triggered.connect(guarded(self._window, run))
        if when:
            self._conditions.append((action, when))
        return action

    def in_campaign(self) -> bool:
        return self._window.campaigns.workspace is not None

    def as_gm(self) -> bool:
        return self._window.navigation.is_gm

    def refresh(self) -> None:
        """Shows the commands that the open campaign has, and hides the others."""
        for action, when in self._conditions:
            action.setVisible(when())

    def _fill_file(self, ask_for_files: Callable[[], object], show_backups: Callable[[], object]) -> None:
        window = self._window
        self.add(self.file, "&New campaign…", partial(ask_for_campaign, window))
        campaigns = self.file.addMenu("&Campaigns")
        campaigns.aboutToShow.connect(lambda: campaigns.clear())
        campaigns.aboutToShow.connect(guarded(window, lambda: fill_campaign_menu(window, campaigns)))
        self.file.addSeparator()
        self.add(self.file, "&Open…", ask_for_files, Keys.Open)
        self.add(self.file, "Export the players' &pack…", self._export_players_pack, when=self.as_gm)
        self.add(self.file, "Export the party's &sheets…", self._export_party, when=self.as_gm)
        self.add(self.file, "Export the &whole campaign…", self._export_whole_campaign, when=self.in_campaign)
        self.add(self.file, "P&rint or save as PDF…", self._print, "Ctrl+P", when=self.in_campaign)
        self.file.addSeparator()
        self.add(self.file, "&Backups…", show_backups)
        close = self.add(self.file, "C&lose window", _close_active_window, "Ctrl+W")
        close.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self.add(self.file, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self) -> None:
        self.undo = self.add(self.edit, "Undo", self._window.undo, Keys.Undo)
        self.redo = self.add(self.edit, "Redo", self._window.redo)
        keys = [*QKeySequence.keyBindings(Keys.Redo), QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")]
        # A key that is given twice is ambiguous to Qt, and does nothing.
        self.redo.setShortcuts(list({one.toString(): one for one in keys}.values()))
        self.edit.addSeparator()
        for text, standard in EDITING_KEYS.items():
            keys = QKeySequence(standard)[0]  # type: ignore[index]
            action = self.add(self.edit, text, partial(send_key, keys), standard)
            # The command only presses its key, which fields, lists and screens must go on hearing themselves.
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.edit.addSeparator()
        self.add(self.edit, "&Find anything…", self._find_anything, "Ctrl+K")

    def _fill_view(self) -> None:
        window = self._window
        preferences = self._window.preferences
        for number, tab in enumerate(SCREEN_TABS, 1):
            show = partial(window.reveal, ScreenLink(tab.key))
            self.add(
                self.view, tab.title, show, f"Ctrl+{number}", partial(window.navigation.has_screen, tab.key)
            )
        self.view.addSeparator()
        self.add(self.view, "&Players' window", lambda: self.players.toggle(), "F5", self.as_gm)
        displays = self.view.addMenu("Show the players' window")
        displays.aboutToShow.connect(lambda: displays.clear())
        displays.aboutToShow.connect(lambda: self.players.fill_menu(displays))
        self._conditions.append((displays.menuAction(), self.as_gm))
        self.add(self.view, "Show a picture to the players…", self._show_a_picture, when=self.as_gm)
        self.add(self.view, "Take down the handout", self._take_down, "Shift+F5", self.as_gm)
        self.view.addSeparator()
        odds = self.add(self.view, "Show &odds", preferences.toggle_odds)
        odds.setCheckable(True)
        odds.setChecked(preferences.shows_odds)
        self.view.addSeparator()
        themes = QActionGroup(self.view)
        for mode, text in THEMES.items():
            action = themes.addAction(self.add(self.view, text, partial(preferences.set, "theme", mode)))
            action.setCheckable(True)
            action.setChecked(preferences.theme == mode)
        self.view.addSeparator()
        larger = self.add(self.view, "Larger text", preferences.enlarge_text)
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self.add(self.view, "Smaller text", preferences.shrink_text, "Ctrl+-")
        self.add(self.view, "Usual text size", preferences.reset_text_size, "Ctrl+0")
        self.view.addSeparator()
        minimise = self.add(self.view, "&Minimise", _minimise_active_window, "Ctrl+M")
        minimise.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _fill_help(self) -> None:
        self.add(self.help, "&Manual for this screen", self._show_manual, "F1")
        self.add(self.help, "&Keyboard shortcuts", self._show_shortcuts, "Ctrl+/")
        about = self.add(self.help, "&About CRAN Desktop", partial(show_about, self._window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    # What follows is imported when it is first asked for, which keeps the start quick.

    @cached_property
    def players(self) -> "PlayersWindow":
        from cran_desktop.views.screens.players.window import PlayersWindow

        return PlayersWindow(self._window, self._window.campaigns, self._window.preferences)

    def _show_a_picture(self) -> None:
        from cran_desktop.views.screens.session.showing import show_a_picture

        show_a_picture(self._window)

    def _take_down(self) -> None:
        from cran_desktop.viewmodels.players.presenter import presenter_of

        presenter_of(self._window.workspace, self._window.preferences).take_down()

    def _export_players_pack(self) -> None:
        from cran_desktop.views.dialogs.files.exporting import export_players_pack

        export_players_pack(self._window, self._window.workspace)

    def _export_party(self) -> None:
        from cran_desktop.views.dialogs.files.exporting import export_party

        export_party(self._window, self._window.workspace)

    def _export_whole_campaign(self) -> None:
        from cran_desktop.views.dialogs.files.exporting import export_whole_campaign

        export_whole_campaign(self._window, self._window.workspace)

    def _print(self) -> None:
        from cran_desktop.views.dialogs.printing.dialog import preview_campaign

        preview_campaign(self._window)

    def _find_anything(self) -> None:
        from cran_desktop.views.dialogs.help.command_search import find_anything

        find_anything(self._window)

    def _show_shortcuts(self) -> None:
        from cran_desktop.views.dialogs.help.command_search import show_shortcuts

        show_shortcuts(self._window)

    def _show_manual(self) -> None:
        from cran_desktop.views.dialogs.help.manual import show_manual_for_screen

        show_manual_for_screen(self._window)
