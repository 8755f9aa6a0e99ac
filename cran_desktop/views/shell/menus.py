"""The menu bar."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.dialogs.campaigns import NewCampaign, fill_campaign_menu
from cran_desktop.views.dialogs.help.about import show_about
from cran_desktop.views.kit import guarded
from cran_desktop.views.shared.window import AppWindow
from cran_desktop.views.shell.screens import SCREENS, screens_of

if TYPE_CHECKING:
    from cran_desktop.views.screens.players.window import PlayersWindow

Keys = QKeySequence.StandardKey
TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Menus:
    """The window's File, Edit, View and Help menus."""

    def __init__(
        self, window: AppWindow, ask_for_files: Callable[[], object], show_backups: Callable[[], object]
    ) -> None:
        self._window = window
        self._conditions: list[tuple[QAction, Callable[[], bool]]] = []
        bar = window.menuBar()
        self.file, self.edit, self.view, self.help = (
            bar.addMenu(title) for title in ("&File", "&Edit", "&View", "&Help")
        )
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
        """With `when`, the command exists only in campaigns for which that holds."""
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(shortcut))
        action.triggered.connect(guarded(self._window, run))
        if when:
            self._conditions.append((action, when))
        return action

    def in_campaign(self) -> bool:
        return self._window.campaigns.workspace is not None

    def as_gm(self) -> bool:
        workspace = self._window.campaigns.workspace
        return workspace is not None and not workspace.campaign.info.for_player

    def refresh(self) -> None:
        for action, when in self._conditions:
            action.setVisible(when())

    def _fill_file(self, ask_for_files: Callable[[], object], show_backups: Callable[[], object]) -> None:
        window = self._window
        self.add(self.file, "&New campaign…", lambda: NewCampaign(window).open())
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
        self.add(self.file, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self) -> None:
        self.undo = self.add(self.edit, "Undo", self._window.undo, Keys.Undo)
        self.redo = self.add(self.edit, "Redo", self._window.redo)
        keys = [*QKeySequence.keyBindings(Keys.Redo), QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")]
        # A key that is given twice is ambiguous to Qt, and does nothing.
        self.redo.setShortcuts(list({one.toString(): one for one in keys}.values()))
        self.edit.addSeparator()
        self.add(self.edit, "&Find anything…", self._find_anything, "Ctrl+K")

    def _fill_view(self) -> None:
        window = self._window
        preferences = self._window.preferences
        for number, kind in enumerate(SCREENS, 1):
            show = partial(window.reveal, ScreenLink(kind.key))
            self.add(self.view, kind.title, show, f"Ctrl+{number}", partial(self._has_screen, kind.key))
        self.view.addSeparator()
        self.add(self.view, "&Players' window", lambda: self.players.toggle(), "F5", self.as_gm)
        displays = self.view.addMenu("Show the players' window")
        displays.aboutToShow.connect(lambda: displays.clear())
        displays.aboutToShow.connect(lambda: self.players.fill_menu(displays))
        self._conditions.append((displays.menuAction(), self.as_gm))
        self.view.addSeparator()
        odds = self.add(
            self.view, "Show &odds", lambda: preferences.set("show_odds", not preferences.shows_odds)
        )
        odds.setCheckable(True)
        odds.setChecked(preferences.shows_odds)
        self.view.addSeparator()
        themes = QActionGroup(self.view)
        for mode, text in (
            ("system", "Theme as the system"),
            ("light", "Light theme"),
            ("dark", "Dark theme"),
        ):
            action = themes.addAction(self.add(self.view, text, partial(preferences.set, "theme", mode)))
            action.setCheckable(True)
            action.setChecked(preferences.get("theme", "system") == mode)
        self.view.addSeparator()
        larger = self.add(self.view, "Larger text", lambda: self._resize_text(1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self.add(self.view, "Smaller text", lambda: self._resize_text(-1), "Ctrl+-")
        self.add(self.view, "Usual text size", lambda: preferences.set("text_scale", 1.0), "Ctrl+0")

    def _fill_help(self) -> None:
        self.add(self.help, "&Manual for this screen", self._show_manual, "F1")
        self.add(self.help, "&Keyboard shortcuts", self._show_shortcuts, "Ctrl+/")
        about = self.add(self.help, "&About CRAN Desktop", partial(show_about, self._window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _has_screen(self, key: str) -> bool:
        workspace = self._window.campaigns.workspace
        return workspace is not None and any(kind.key == key for kind in screens_of(workspace.campaign.info))

    def _resize_text(self, step: int) -> None:
        preferences = self._window.preferences
        now = preferences.get("text_scale", 1.0)
        beyond = [scale for scale in TEXT_SCALES[::step] if (scale - now) * step > 0]
        preferences.set("text_scale", beyond[0] if beyond else now)

    # What follows is imported when it is first asked for, which keeps the start quick.

    @cached_property
    def players(self) -> "PlayersWindow":
        from cran_desktop.views.screens.players.window import PlayersWindow

        return PlayersWindow(self._window, self._window.campaigns, self._window.preferences)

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
