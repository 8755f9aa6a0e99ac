"""Widgets whose content changes at every step of a fight, and which keep what is around them in place."""

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from cran_desktop.views.kit import make_opaque, scrolled, text_width, tip_html, write
from cran_desktop.views.kit.painting import shrunk_to_fit
from cran_desktop.views.kit.theme import look, scaled

LOWEST_SCROLLED = 40
# How far the type of each role shrinks before a text is cut.
_LEAST_SHARES = {"title": 0.7, "strong": 0.8, "heading": 0.85}


class Steady(QWidget):
    """Keeps the greatest height that its content has needed at this width, and gives way only when room is short.

    So the controls below stay where the hand expects them, though the content differs from turn to turn. It has no
    layout, so that a new text inside lays out only the content and not the whole window. With `scrolls`, the
    content scrolls when it cannot have its height; it is then on a card, whose colour it paints. It starts
    by keeping `first_height`.
    """

    def __init__(self, content: QWidget, *, scrolls: bool = False, first_height: int = 0) -> None:
        super().__init__()
        self._content = content
        self._first_height = first_height
        self._child = scrolled(content) if scrolls else content
        self._child.setParent(self)
        if scrolls:
            make_opaque(self)
        self._least = QSize(0, 0)
        self._kept_height = 0
        self._kept_for: object = None
        self._settled = False
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def start_over(self, first_height: int) -> None:
        """Forgets the heights so far, for content that is now laid out otherwise."""
        self._first_height = first_height
        self._kept_for = None
        self._measure()

    def sizeHint(self) -> QSize:
        return QSize(self._least.width(), self._kept_height)

    def minimumSizeHint(self) -> QSize:
        return self._least

    def _measure(self) -> None:
        content = self._content
        height = (
            content.heightForWidth(self.width())
            if content.hasHeightForWidth()
            else content.sizeHint().height()
        )
        least_height = height if content is self._child else scaled(LOWEST_SCROLLED)
        least = QSize(self._child.minimumSizeHint().width(), least_height)
        kept_for = (self.width(), look())
        if kept_for == self._kept_for:
            height = max(height, self._kept_height)
            least.setWidth(max(least.width(), self._least.width()))
        else:
            height = max(height, scaled(self._first_height))
        self._kept_for = kept_for if self._settled else None
        if (least, height) != (self._least, self._kept_height):
            self._least = least
            self._kept_height = height
            self.updateGeometry()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._measure()
        elif event.type() == QEvent.Type.StyleChange:
            self._unsettle()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._child.resize(self.size())
        # Qt puts off hiding a scroll bar that is no longer needed, and would first paint it over the content.
        QCoreApplication.sendPostedEvents(self._child, QEvent.Type.MetaCall)
        if event.size().width() != event.oldSize().width():
            self._unsettle()
            self._measure()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._settle)

    def _unsettle(self) -> None:
        self._settled = False
        self._kept_for = None
        QTimer.singleShot(0, self, self._settle)

    def _settle(self) -> None:
        """Starts keeping heights. Those of content that was half filled in or half laid out are not kept."""
        if self.isVisible():
            for layout in reversed(self._content.findChildren(QLayout)):
                layout.activate()
            self._settled = True
            self._measure()


class SteadyLabel(QLabel):
    """One line that fills the width that it is given, and shrinks or ends in … with a tooltip if that is too little.

    It stands on a card. A new text only repaints it, where any other label has its layouts worked out again.
    With `keeps_end` the cut is in the middle, so that a long name does not hide what follows it.
    """

    def __init__(self, role: str, *, keeps_end: bool = False) -> None:
        super().__init__("…", textFormat=Qt.TextFormat.PlainText)  # Qt takes the height from this text.
        self._text = ""
        self._keeps_end = keeps_end
        self._ink = "muted" if role in ("heading", "small") else "text"
        self.setProperty("role", role)
        make_opaque(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def _face(self) -> QFont:
        return shrunk_to_fit(
            self._text, self.font(), self.width(), _LEAST_SHARES.get(self.property("role"), 1)
        )

    def text_to_draw(self) -> str:
        face = self._face()
        if not self._keeps_end or text_width(self._text, face) <= self.width():
            return self._text
        return QFontMetrics(face).elidedText(self._text, Qt.TextElideMode.ElideMiddle, self.width() - 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        face = self._face()
        with QPainter(self) as painter:
            write(painter, self.rect(), self.text_to_draw(), face, self._ink)
        tip = tip_html(self._text) if text_width(self._text, face) > self.width() else ""
        if tip != self.toolTip():
            self.setToolTip(tip)
