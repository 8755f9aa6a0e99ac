"""Labels and tooltips in which users' text stays text."""

from html import escape

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QFont, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.views.kit.bidi import in_reading_order
from cran_desktop.views.kit.painting import cut_to_fit, shrunk_to_fit
from cran_desktop.views.kit.theme import scaled

LONGEST_TIP = 1200
LONGEST_UNWRAPPED_TIP = 60


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(in_reading_order(text))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label of plain text. Roles: title, subtitle, heading, big, strong, muted, small, accent, good, warn, harm."""
    made = _Label(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Gives a widget one of the style sheet's looks."""
    restyle(widget, "role", role)


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Sets a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.updateGeometry()
            widget.update()


def literal(text: str) -> str:
    """The text as it must be given to a button, tab or menu, where a single & would mark a shortcut."""
    return in_reading_order(text).replace("&", "&&")


def tip_html(text: str) -> str:
    """Plain text as a tooltip: Qt guesses at markup in tooltips, and wraps only rich text."""
    if not text:
        return ""
    shown = shortened(text, LONGEST_TIP)
    spacing = "pre-wrap" if max(map(len, shown.split("\n"))) > LONGEST_UNWRAPPED_TIP else "pre"
    return f'<p style="white-space:{spacing}">{escape(in_reading_order(shown), quote=False)}</p>'


def set_tip(target: QWidget | QAction, text: str) -> None:
    """Sets a plain-text tooltip, which screen readers say too."""
    target.setProperty("tip", text)
    _show_tip(target)


def allow(target: QWidget | QAction, why_not: str) -> None:
    """Disables with the reason as the tooltip; with no reason, enables and brings back its own tip."""
    target.setProperty("why_not", why_not)
    target.setEnabled(not why_not)
    _show_tip(target)


def _show_tip(target: QWidget | QAction) -> None:
    text = target.property("why_not") or target.property("tip") or ""
    target.setToolTip(tip_html(text))
    if isinstance(target, QWidget):
        target.setAccessibleDescription(text)


class ElidedLabel(QLabel):
    """One line that ends in … rather than widen its layout. Its tooltip then has the whole text."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        whole = super().minimumSizeHint()
        return QSize(min(whole.width(), scaled(30)), whole.height())

    def _face(self) -> QFont:
        """A name shrinks a little before it is cut."""
        if self.property("role") not in ("strong", "subtitle", "title"):
            return self.font()
        return shrunk_to_fit(self.text(), self.font(), self.contentsRect().width() - 1)

    def shown_text(self) -> str:
        capitals = self.font().capitalization() == QFont.Capitalization.AllUppercase
        text = in_reading_order(self.text())
        if capitals:
            text = text.upper()
        if self.sizeHint().width() <= self.width():
            return text
        return cut_to_fit(text, self._face(), self.contentsRect().width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._face())
            painter.drawText(
                self.contentsRect(), self.alignment() | Qt.TextFlag.TextSingleLine, self.shown_text()
            )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.sizeHint().width() > self.width():
            QToolTip.showText(event.globalPos(), tip_html(self.text()), self)
            return True
        return super().event(event)
