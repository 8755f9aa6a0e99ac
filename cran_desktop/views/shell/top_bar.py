"""The strip along the top: which campaign, which screen, and what can be undone."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from cran_desktop.viewmodels.shell.navigation import ScreenTab
from cran_desktop.viewmodels.shell.top_bar import TopBarState
from cran_desktop.views.kit import Pane, TabBar, allow, button, literal, menu_button, row, set_tip
from cran_desktop.views.kit.theme import look, scaled

PADDINGS = 120  # The bar's margins and gaps, and what two buttons need around their text.


class _AtTheRight(QWidget):
    """Spare room with a button at its right. It has no layout, so a new text does not lay out the whole window."""

    def __init__(self, control: QPushButton) -> None:
        super().__init__()
        self._control = control
        control.setParent(self)

    def sizeHint(self) -> QSize:
        return self._control.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            size = self.sizeHint()
            if size.width() > self.width():
                self.updateGeometry()
            top = (self.height() - size.height()) // 2
            self._control.setGeometry(self.width() - size.width(), top, size.width(), size.height())
        return super().event(event)


class TopBar(QFrame, Pane[TopBarState]):
    """The campaign's menu, the screens' tabs, Undo and Redo. `chosen` sends the key of a screen."""

    chosen = Signal(str)

    def __init__(self, fill_campaigns: Callable[[QMenu], object], undo: QAction, redo: QAction) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._undo = undo
        self._redo = redo
        self._campaign = ""
        self._kind = ""
        self._to_undo = ""
        self._beside_undo: object = None
        self._widest_text = 0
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
        layout = row(self.switcher, self.tabs, (_AtTheRight(self.undo), 1), self.redo, spacing=6)
        layout.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        layout.setContentsMargins(10, 2, 10, 0)
        self.setLayout(layout)

    def redraw(self, state: TopBarState) -> None:
        self._to_undo = f"↶ Undo {state.to_undo}".strip()
        _show_step("Undo", state.to_undo, self.undo, self._undo)
        beside_undo = (replace(state, to_undo=""), look())
        if beside_undo == self._beside_undo:
            self._fit_undo()  # Most steps change nothing else.
            return
        self._beside_undo = beside_undo
        self._campaign = state.campaign
        self._kind = state.kind
        self._fit()
        set_tip(self.switcher, f"{state.campaign}\nSwitch to another campaign, or start one.")
        _show_step("Redo", state.to_redo, self.redo, self._redo)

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
        self._widest_text = max(scaled(64), spare // 2)
        width = min(scaled(280), self._widest_text)
        with_kind = f"{self._campaign} · {self._kind}"
        fits = self.switcher.fontMetrics().horizontalAdvance(with_kind) < width
        _show_cut(self.switcher, with_kind if fits else self._campaign, width)
        self._fit_undo()

    def _fit_undo(self) -> None:
        _show_cut(self.undo, self._to_undo, min(scaled(240), self._widest_text))


def _show_cut(control: QPushButton, text: str, width: int) -> None:
    control.setText(literal(control.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)))


def _show_step(verb: str, step: str, control: QPushButton, action: QAction) -> None:
    """Names the step that Undo or Redo would reverse, on its button and in its menu."""
    text = f"{verb} {step}".strip()
    action.setText(literal(text[:80]))
    action.setEnabled(bool(step))
    control.setAccessibleName(text)
    set_tip(control, f"{text} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    allow(control, "" if step else f"There is nothing to {verb.lower()}.")
