"""Telling the user something without stopping them."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QPushButton, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.views.kit.text import label, restyle
from cran_desktop.views.kit.theme import scaled

LONGEST_SHOWN = 900
MS_PER_LETTER = 60


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say the text."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class _Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self._label = label(wrap=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._expire)
        dismiss = QPushButton("×", flat=True)
        dismiss.setProperty("role", "small")
        dismiss.setAccessibleName("Dismiss message")
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        dismiss.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 5, 8, 5)
        layout.addWidget(self._label, 1)
        layout.addWidget(dismiss)

    def say(self, text: str, tone: str) -> None:
        self.setAccessibleName(text)
        shown = shortened(text, LONGEST_SHOWN)
        self._label.setText({"good": "✓  ", "harm": "⚠  "}.get(tone, "") + shown)
        restyle(self, "tone", tone)
        self.window().installEventFilter(self)
        self._place()
        self.show()
        self.raise_()
        self._timer.start((8000 if tone == "harm" else 3000) + MS_PER_LETTER * len(shown))
        announce(self, text)

    def _expire(self) -> None:
        if self.underMouse():
            self._timer.start(2000)
        else:
            self.hide()
            self.window().removeEventFilter(self)

    def _place(self) -> None:
        self.ensurePolished()
        window = self.window()
        on_one_line = self._label.fontMetrics().size(0, self._label.text()).width() + scaled(30) + 40
        width = min(on_one_line, scaled(1040), window.width() - 24)
        height = self.heightForWidth(width)
        # Clear of the last row of buttons: below them on the status bar, or above them in a dialog.
        clearance = 3 if isinstance(window, QMainWindow) else scaled(52)
        top = max(0, window.height() - height - clearance)
        self.setGeometry((window.width() - width) // 2, top, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False


def _home_of(widget: QWidget) -> QWidget:
    """The window that will still be there to be read: menus, popovers and confirmed dialogs close at once."""
    window = widget.window()
    while (parent := window.parentWidget()) and (
        window.windowType() == Qt.WindowType.Popup or window.isHidden() or window.property("closing")
    ):
        window = parent.window()
    return window


def _toast_of(window: QWidget) -> _Toast | None:
    return window.findChild(_Toast, options=Qt.FindChildOption.FindDirectChildrenOnly)


def toast(widget: QWidget, text: str, tone: str = "plain") -> None:
    """Shows a passing message over the widget's window. Tones: plain, good, harm."""
    window = _home_of(widget)
    (_toast_of(window) or _Toast(window)).say(text, tone)


def has_toast(window: QWidget) -> bool:
    found = _toast_of(window)
    return found is not None and not found.isHidden()


def withdraw_toast(window: QWidget) -> None:
    """Hides the window's message, unless it is a warning, which stays for its time."""
    if (found := _toast_of(window)) and found.property("tone") != "harm":
        found.hide()
