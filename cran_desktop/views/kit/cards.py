"""The surfaces that a screen is divided into."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QFrame,
    QLayout,
    QScrollArea,
    QWidget,
)

from cran_desktop.views.kit.layout import STRETCH, column, holder, row
from cran_desktop.views.kit.text import ElidedLabel, label


class Card(QFrame):
    """A panel under a small heading. Add to `body`; `header` is the heading's row."""

    def __init__(self, title: str = "", *corner_widgets: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading = ElidedLabel(role="heading")
        self.header = row((self.heading, 1), *corner_widgets, spacing=6)
        self.body = column()
        self._whole = column(self.header, (self.body, 1), margin=12)
        self.setLayout(self._whole)
        self.set_title(title)

    def add_above_heading(self, widget: QWidget) -> None:
        self._whole.insertWidget(0, widget)

    def set_title(self, title: str) -> None:
        self.heading.setText(title)
        self.heading.setVisible(bool(title) or self.header.count() > 1)
        self.setAccessibleName(title)


def make_opaque(widget: QWidget) -> None:
    """Has a widget on a card fill itself with the card's colour, which spares Qt painting all that lies beneath."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def make_scroll_bar_opaque(area: QAbstractScrollArea) -> None:
    """Makes a scroll bar opaque, for an area that scrolls at nearly every step of a fight."""
    strip = area.verticalScrollBar().parentWidget()
    assert strip
    make_opaque(strip)


class _Scrolled(QScrollArea):
    def minimumSizeHint(self) -> QSize:
        """Wide enough for the content, since it cannot scroll sideways."""
        content = self.widget()
        needed = content.minimumSizeHint().width() if content else 0
        return QSize(needed + self.verticalScrollBar().sizeHint().width(), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class _Page(QWidget):
    def heightForWidth(self, width: int) -> int:
        return self.minimumSizeHint().height()


def scrolled_page(content: QLayout) -> QScrollArea:
    """An area for cards whose lists scroll by themselves. It scrolls only when even they can shrink no further."""
    page = _Page()
    page.setLayout(content)
    return scrolled(page)


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    """The content in an area that scrolls up and down only, and lets the surface behind it show."""
    widget = content if isinstance(content, QWidget) else holder(content)
    area = _Scrolled(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


class EmptyState(QWidget):
    """A notice that stands where there is nothing yet, and says what to do next."""

    def __init__(self, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title = label(title, "subtitle", wrap=True)
        self.text = label(text, "muted", wrap=True)
        for line in (self.title, self.text):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(
            column(STRETCH, self.title, self.text, row(STRETCH, *buttons, STRETCH), STRETCH, margin=12)
        )

    def set_text(self, title: str, text: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)
