"""The strip along the top: which campaign, which screen, and what can be undone."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu

from cran_desktop.viewmodels.shell.navigation import ScreenTab
from cran_desktop.viewmodels.shell.top_bar import TopBarState
from cran_desktop.views.kit import STRETCH, Pane, TabBar, allow, button, literal, menu_button, row, set_tip
from cran_desktop.views.kit.theme import scaled

PADDINGS = 120  # The bar's margins and gaps, and what two buttons need around their text.


class TopBar(QFrame, Pane[TopBarState]):
    """The campaign's menu, the screens' tabs, Undo and Redo. `chosen` sends the key of a screen."""

    chosen = Signal(str)

    def __init__(self, fill_campaigns: Callable[[QMenu], object], undo: QAction, redo: QAction) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._undo = undo
        self._redo = redo
        self._campaign = ""
        self._to_undo = ""
        self.switcher = menu_button("", fill_campaigns, name="Campaign")
        self.tabs = TabBar()
        self.tabs.setAccessibleName("Screens")
        self.tabs.setExpanding(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(lambda index: self.chosen.emit(self.tabs.tabData(index)))
        self.undo = button("", undo.trigger)
        self.redo = button("↷", redo.trigger)
        for control in (self.switcher, self.undo, self.redo):
            # A click here leaves the keyboard where it was.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.switcher, self.tabs, STRETCH, self.undo, self.redo, spacing=6)
        layout.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        layout.setContentsMargins(10, 2, 10, 0)
        self.setLayout(layout)

    def redraw(self, state: TopBarState) -> None:
        self._campaign = f"{state.campaign} · {state.kind}"
        self._to_undo = f"↶ Undo {state.to_undo}".strip()
        self._fit()
        set_tip(self.switcher, f"{state.campaign}\nSwitch to another campaign, or start one.")
        self._show_history(state.to_undo, state.to_redo)

    def show_screens(self, screens: list[ScreenTab], current: str) -> None:
        """Shows a tab for each screen, without a signal."""
        keys: list[str] = [screen.key for screen in screens]
        with QSignalBlocker(self.tabs):
            if [self.tabs.tabData(at) for at in range(self.tabs.count())] != keys:
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for screen in screens:
                    self.tabs.setTabData(self.tabs.addTab(screen.title), screen.key)
            self.tabs.setCurrentIndex(keys.index(current) if current in keys else 0)
        # A hidden tab bar that has been measured does not tell its layout of new tabs.
        self.tabs.updateGeometry()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Shortens the two long buttons, so that every screen's tab stays in sight."""
        spare = self.width() - self.tabs.sizeHint().width() - self.redo.sizeHint().width() - scaled(PADDINGS)
        for control, text, widest in ((self.switcher, self._campaign, 280), (self.undo, self._to_undo, 240)):
            width = max(scaled(64), min(scaled(widest), spare // 2))
            control.setText(
                literal(control.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width))
            )

    def _show_history(self, to_undo: str, to_redo: str) -> None:
        for verb, step, control, action in (
            ("Undo", to_undo, self.undo, self._undo),
            ("Redo", to_redo, self.redo, self._redo),
        ):
            text = f"{verb} {step}".strip()
            action.setText(literal(text[:80]))
            action.setEnabled(bool(step))
            control.setAccessibleName(text)
            set_tip(control, f"{text} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
            allow(control, "" if step else f"There is nothing to {verb.lower()}.")
