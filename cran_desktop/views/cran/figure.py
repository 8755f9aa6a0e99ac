"""The body as a widget: it shows wounds, and a location is picked by mouse or keyboard."""

from collections.abc import Mapping
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip

from cran_desktop.exchange.cran.figures import figure_named
from cran_desktop.exchange.interface.figure import Figure
from cran_desktop.rules.cran.body import Location
from cran_desktop.views.cran.figure_drawing import SMALLEST_TEXT, Drawing
from cran_desktop.views.cran.figure_painting import pen
from cran_desktop.views.cran.figure_parts import Part, given, short_name
from cran_desktop.views.interface.body import BodyView
from cran_desktop.views.kit import ENTER, tip_html, write
from cran_desktop.views.kit.painting import CENTRED
from cran_desktop.views.kit.theme import Colours, colour, colours, font, scaled

PICTURES_KEPT = 16
SPOT_SIDE = 15
TEXT_PIXELS = {"none": 0, "normal": 11, "large": 18}
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


def _drawing_of(
    size: tuple[int, int], figure: Figure, parts: tuple[tuple[str, Part], ...], text_pixels: int, terse: bool
) -> Drawing:
    return Drawing(QRectF(0, 0, *size), figure, dict(parts), text_pixels, terse)


def _picture_of(drawing: Drawing, theme: Colours, ratio: float) -> QPixmap:
    picture = QPixmap((drawing.room.size() * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        drawing.paint(painter, theme)
    return picture


class _Spot(QAbstractButton):
    """An unseen button, which gives one location the keyboard's focus and a name for screen readers."""

    def __init__(self, figure: "FigureView", location: str) -> None:
        super().__init__(figure)
        self._figure = figure
        self._location = location
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The figure draws the focus."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._figure.focus_on(self._figure.drawing().neighbour(self._location, *ARROWS[event.key()]))
        elif event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._figure.update()
        return super().event(event)


class FigureView(BodyView):
    """A figure whose parts can be picked.

    `labels` is "normal", "large" or "none". It is one tab stop; the arrow keys move over the body.
    """

    def __init__(self, labels: str = "normal", *, interactive: bool = True) -> None:
        super().__init__()
        self._text_pixels = TEXT_PIXELS[labels]
        self._figure = figure_named("formless")
        self.parts: dict[str, Part] = {"body": Part()}
        self.chosen = ""
        self._is_compact = False
        self._hovered = ""
        self._tab_stop = "body"
        self._drawing: Drawing | None = None
        self._drawn_for = 0
        # The target changes from turn to turn, but the same few come round again.
        self._drawing_of = lru_cache(maxsize=PICTURES_KEPT)(_drawing_of)
        self._picture_of = lru_cache(maxsize=PICTURES_KEPT)(_picture_of)
        self._spots: dict[str, _Spot] = {}
        self._add_spot("body")
        self.setAccessibleName("Hit locations")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.set_interactive(interactive)
        self._name_spots()

    def set_parts(self, figure: Figure, parts: Mapping[Location, Part]) -> None:
        """Shows a body, which has these locations and no others, on a figure."""
        if figure is self._figure and parts == self.parts:
            return
        self._figure = figure
        self.parts = dict(parts)
        for location in parts:
            if location not in self._spots:
                self._add_spot(location)
        if self._focused() and self._focused() not in parts:
            self.focus_on("body")
        if self._tab_stop not in parts:
            self._tab_stop = "body"
        for location, spot in self._spots.items():
            spot.setVisible(location in parts)
        self._drawing = None
        self._offer_tab_stop()
        self._name_spots()
        self.update()

    def set_chosen(self, location: str | None) -> None:
        if (location or "") != self.chosen:
            self.chosen = location or ""
            self._name_spots()
            self.update()

    def set_compact(self, compact: bool) -> None:
        self._is_compact = compact
        self._drawing = None
        self.updateGeometry()
        self.update()

    def set_interactive(self, interactive: bool) -> None:
        self._interactive = interactive
        self._hover("")
        self._offer_tab_stop()

    def spot(self, location: str) -> QAbstractButton:
        """The location as a widget, for a popover to open beside."""
        self.drawing()
        return self._spots[location]

    def focus_on(self, location: str) -> None:
        """Puts the keyboard on a location, which becomes the figure's tab stop."""
        self._tab_stop = location
        self._offer_tab_stop()
        self._spots[location].setFocus()

    def drawing(self) -> Drawing:
        """The figure as it is laid out now."""
        text_pixels = scaled(self._text_pixels)
        if self._drawing is None or text_pixels != self._drawn_for:
            self._drawn_for = text_pixels
            self._drawing = self._drawing_of(
                (self.width(), self.height()),
                self._figure,
                tuple(self.parts.items()),
                text_pixels,
                self._is_compact,
            )
            for location, point in self._drawing.points.items():
                around = QRect(0, 0, SPOT_SIDE, SPOT_SIDE)
                around.moveCenter(point.toPoint())
                self._spots[location].setGeometry(around)
        return self._drawing

    def _add_spot(self, location: str) -> None:
        spot = self._spots[location] = _Spot(self, location)
        spot.clicked.connect(partial(self._pick, location))
        # A widget that is made late would come last in its window's tab order. Qt orders only what takes the focus.
        first = self._spots["body"]
        first.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if spot is not first:
            self.setTabOrder(first, spot)

    def _offer_tab_stop(self) -> None:
        for location, spot in self._spots.items():
            is_stop = self._interactive and location == self._tab_stop
            spot.setFocusPolicy(Qt.FocusPolicy.TabFocus if is_stop else Qt.FocusPolicy.NoFocus)

    def _name_spots(self) -> None:
        for location, part in self.parts.items():
            spot = self._spots[location]
            spot.setAccessibleName(part.spoken(location))
            spot.setAccessibleDescription("Chosen" if location == self.chosen else "")

    def _pick(self, location: str, _checked: bool = False) -> None:
        if self._interactive and location:
            self.picked.emit(location)

    def _hover(self, location: str) -> None:
        if location != self._hovered:
            self._hovered = location
            self.setCursor(Qt.CursorShape.PointingHandCursor if location else Qt.CursorShape.ArrowCursor)
            self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() if self._is_compact else QSize(scaled(270), scaled(400))

    def minimumSizeHint(self) -> QSize:
        if self._is_compact:
            return QSize(100, 120)
        return QSize(220, 260) if self._text_pixels else QSize(48, 96)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._drawing = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.drawing().location_at(event.position()) if self._interactive else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(self._interactive)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.drawing().location_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            location = self.drawing().location_at(event.pos().toPointF())
            QToolTip.showText(
                event.globalPos(), location and tip_html(self._spots[location].accessibleName()), self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing = self.drawing()
        picture = self._picture_of(drawing, colours(), self.devicePixelRatioF())
        width = 1.5 if drawing.terse else 2.2
        marks = (
            (self.chosen, pen(colour("text"), width)),
            (self._hovered, pen(colour("accent"), width)),
            (self._focused(), pen(colour("accent"), width + 1, Qt.PenStyle.DotLine)),
        )
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for location, marker in marks:
                drawing.outline(painter, location, marker, colours())
            pointed_at = self._hovered or self._focused() or self.chosen
            if drawing.terse and pointed_at in self.parts:
                self._write_caption(painter, drawing.caption, pointed_at)

    def _write_caption(self, painter: QPainter, room: QRectF, location: str) -> None:
        words = ": ".join(given(short_name(location), self.parts[location].numbers))
        fonts = [font(pixels) for pixels in range(TEXT_PIXELS["normal"], SMALLEST_TEXT - 1, -1)]
        fitting = (one for one in fonts if QFontMetrics(one).horizontalAdvance(words) <= room.width())
        chosen = next(fitting, fonts[-1])
        words = QFontMetrics(chosen).elidedText(words, Qt.TextElideMode.ElideMiddle, int(room.width()))
        write(painter, room, words, chosen, "text", CENTRED)

    def _focused(self) -> str:
        return next((location for location, spot in self._spots.items() if spot.hasFocus()), "")
