"""The body as a widget: it shows wounds, and a location is picked by mouse or keyboard."""

from collections.abc import Mapping
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip

from cran_desktop.rules.cran.body import HUMAN_LOCATIONS, Location
from cran_desktop.views.cran.figure_drawing import Drawing, Part
from cran_desktop.views.interface.body import BodyView
from cran_desktop.views.kit import ENTER, tip_html, write
from cran_desktop.views.kit.painting import CENTRED
from cran_desktop.views.kit.theme import Colours, colour, colours, font, scaled

PICTURES_KEPT = 16
CAPTION_HEIGHT = 15
TEXT_PIXELS = {"none": 0, "normal": 11, "large": 18}
# As the arrow keys see it. The figure faces us, so its right is on our left.
GRID = (
    ("head",),
    ("right eye", "left eye"),
    ("right arm", "body", "left arm"),
    ("right hand", "left hand"),
    ("right leg", "left leg"),
    ("right foot", "left foot"),
)
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


def _neighbour(location: str, down: int, across: int) -> str:
    """The location that an arrow key leads to. Up and down keep to the same side of the body."""
    line = next(index for index, locations in enumerate(GRID) if location in locations)
    if across:
        return GRID[line][min(max(GRID[line].index(location) + across, 0), len(GRID[line]) - 1)]
    arrived = GRID[min(max(line + down, 0), len(GRID) - 1)]
    return arrived[-1 if location.startswith("left") else 0]


def _drawing_of(
    width: int, height: int, parts: tuple[tuple[str, Part], ...], text_pixels: int, terse: bool
) -> Drawing:
    room = QRectF(0, 0, width, height - (scaled(CAPTION_HEIGHT) if terse else 0))
    return Drawing(room, dict(parts), text_pixels, terse)


def _picture_of(drawing: Drawing, theme: Colours, ratio: float) -> QPixmap:
    picture = QPixmap((drawing.room.size() * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        drawing.paint(painter, theme)
    return picture


class _Spot(QAbstractButton):
    """An unseen button, which gives one location the keyboard's focus and a name for screen readers."""

    def __init__(self, figure: "Figure", location: str) -> None:
        super().__init__(figure)
        self._figure = figure
        self._location = location
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The figure draws the focus."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._figure.focus_on(_neighbour(self._location, *ARROWS[event.key()]))
        elif event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._figure.update()
        return super().event(event)


class Figure(BodyView):
    """A human figure, whose parts can be picked.

    `labels` is "normal", "large" or "none". It is one tab stop; the arrow keys move over the body.
    """

    def __init__(self, labels: str = "normal", *, interactive: bool = True) -> None:
        super().__init__()
        self._text_pixels = TEXT_PIXELS[labels]
        self.parts: dict[str, Part] = {}
        self.chosen = ""
        self._is_compact = False
        self._hovered = ""
        self._tab_stop = "body"
        self._drawing: Drawing | None = None
        self._drawn_for = 0
        # The target changes from turn to turn, but the same few come round again.
        self._drawing_of = lru_cache(maxsize=PICTURES_KEPT)(_drawing_of)
        self._picture_of = lru_cache(maxsize=PICTURES_KEPT)(_picture_of)
        self._spots: dict[str, _Spot] = {location: _Spot(self, location) for location in HUMAN_LOCATIONS}
        for location, spot in self._spots.items():
            spot.clicked.connect(partial(self._pick, location))
        self.setAccessibleName("Hit locations")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.set_interactive(interactive)
        self._name_spots()

    def set_parts(self, parts: Mapping[Location, Part]) -> None:
        wanted = dict(parts)
        if wanted != self.parts:
            self.parts = wanted
            self._drawing = None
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
                self.width(), self.height(), tuple(self.parts.items()), text_pixels, self._is_compact
            )
            for location, spot in self._spots.items():
                spot.setGeometry(self._drawing.shapes[location].boundingRect().toRect())
        return self._drawing

    def _offer_tab_stop(self) -> None:
        for location, spot in self._spots.items():
            is_stop = self._interactive and location == self._tab_stop
            spot.setFocusPolicy(Qt.FocusPolicy.TabFocus if is_stop else Qt.FocusPolicy.NoFocus)

    def _name_spots(self) -> None:
        for location, spot in self._spots.items():
            spot.setAccessibleName(self.parts.get(location, Part()).spoken(location))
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
        marks = (
            (self._hovered, QPen(colour("accent"), 2)),
            (self.chosen, QPen(colour("text"), 2.5)),
            (self._focused(), QPen(colour("accent"), 3, Qt.PenStyle.DotLine)),
        )
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for location, pen in marks:
                if location:
                    drawing.outline(painter, location, pen)
            if self._is_compact and (pointed_at := self._hovered or self._focused() or self.chosen):
                caption = " · ".join(self.parts.get(pointed_at, Part()).lines(pointed_at))
                room = QRectF(0, drawing.room.bottom(), self.width(), scaled(CAPTION_HEIGHT))
                write(painter, room, caption, font(11), "text", CENTRED)

    def _focused(self) -> str:
        return next((location for location, spot in self._spots.items() if spot.hasFocus()), "")
