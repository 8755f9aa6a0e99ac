"""The ground in the players' window, which follows the action by itself."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.players.framing import followed, framed
from cran_desktop.viewmodels.players.ground import PublicGround
from cran_desktop.views.kit import rounded, smooth_painter
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import CORNER, unit_of
from cran_desktop.views.shared.ground.view import GroundView

_GLIDE_MS = 650
_MAGNIFIED = 1.25  # In a window of 1280 by 720.
_CELL_ON_A_TV = (
    36  # The least that a cell has of the camera's pixels, so that tokens are no larger than life.
)


class _Still(NamedTuple):
    """A picture of the view, and the camera that it was taken through."""

    picture: QPixmap
    camera: Camera


class GroundBoard(GroundView):
    """A ground to be seen from across a room. When the view has to move it glides, except on a TV laid flat."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._shown: PublicGround | None = None
        # A glide goes between two stills, since drawing the scenery at every size on the way would be slow.
        self._stills: tuple[_Still, _Still] | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(lambda: self.update())
        self._glide.finished.connect(self.end_glide)

    def show_ground(self, ground: PublicGround) -> None:
        before = self._shown
        if ground == before:
            return
        self.end_glide()
        goes_on = before and before.state.subject == ground.state.subject and not (before.tv or ground.tv)
        camera = followed(self.camera, ground.focus)
        start = self._still() if goes_on and camera != self.camera and self.isVisible() else None
        self._shown = ground
        self.show_state(ground.state)
        if goes_on:
            self.look_through(camera)
        else:
            self.fit()
        if start:
            self._stills = (start, self._still())
            self._glide.start()

    def fit(self) -> None:
        """Takes the best view at once."""
        if self._shown is None:
            return
        if tv := self._shown.tv:
            cell = tv.scale * self.state.scenery.grid.cell
            self.magnify(_in_quarters(cell / _CELL_ON_A_TV))
            self.look_through(replace(tv, scale=tv.scale / self.magnification))
        else:
            self.magnify(_in_quarters(_MAGNIFIED * unit_of(self)))
            self.look_through(framed(self.camera, self._shown.focus))

    def end_glide(self) -> None:
        """Arrives at once."""
        if self._stills:
            self._glide.stop()
            self._stills = None
            self.update()

    def _still(self) -> _Still:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        with QPainter(picture) as painter:
            self.draw(painter, self.rect())
        return _Still(picture, self.camera)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.end_glide()
        super().resizeEvent(event)
        self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stills:
            self._draw_glide(*self._stills)
        else:
            super().paintEvent(event)
        if self._shown and not self._shown.tv:
            self._round_corners(QRectF(event.rect()))

    def _draw_glide(self, start: _Still, end: _Still) -> None:
        share = self._glide.currentValue()
        metres_to_a_pixel = (1 - share) / start.camera.scale + share / end.camera.scale
        centre = geometry.along(start.camera.centre, end.camera.centre, share)
        camera = replace(end.camera, centre=centre, scale=1 / metres_to_a_pixel)
        with QPainter(self) as painter:
            painter.fillRect(
                self.rect(), QColor(ground_colours().fog) if self.state.fog else colour("window")
            )
            for still, opacity in ((end, 1), (start, 1), (end, share)):
                painter.setOpacity(opacity)
                place = self._place_of(still.camera.box, camera)
                painter.drawPixmap(place, still.picture, QRectF(still.picture.rect()))

    def _place_of(self, box: Box, camera: Camera) -> QRectF:
        top_left = QPointF(*camera.to_pixels(box[:2])) * self.magnification
        return QRectF(top_left, QPointF(*camera.to_pixels(box[2:])) * self.magnification)

    def _round_corners(self, area: QRectF) -> None:
        radius = CORNER * unit_of(self)
        whole = QRectF(self.rect())
        if not whole.adjusted(radius, radius, -radius, -radius).contains(area):
            outside = rounded(whole, radius)
            outside.addRect(whole)
            with smooth_painter(self) as painter:
                painter.fillPath(outside, colour("window"))


def _in_quarters(magnification: float) -> float:
    """Rounded down to what keeps the scenery's tiles on whole pixels, but no less than 1."""
    return max(1, int(4 * magnification) / 4)
