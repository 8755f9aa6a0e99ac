"""The ground as a picture that can be panned and zoomed, and that repaints only what has changed."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import (
    QLineF,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.ground.overlays import Overlay, Ping
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.ground.spreading import Drawn, spread
from cran_desktop.viewmodels.ground.state import GroundState
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.kit.pane import Pane
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.ground.backdrop import Backdrop
from cran_desktop.views.shared.ground.labels import draw_scale_bar, draw_zone_labels
from cran_desktop.views.shared.ground.overlays import OverlayPainter
from cran_desktop.views.shared.ground.strokes import SMOOTH, faded, pen
from cran_desktop.views.shared.ground.token_tags import with_tags_placed
from cran_desktop.views.shared.ground.tokens import LEAST_RADIUS, draw_token, reach_of

_MARGIN = 44  # In pixels, round those who are to be in view.
_CLOSEST_FIT = 46  # In pixels to a metre.
_FURTHEST_WHOLE_MAP = 17
_EMPTY_GROUND = Box(-15, -10, 15, 10)
_RIPPLE_MS = 2400
_ZOOM_PAUSE_MS = 90  # Until then the backdrop is only stretched, so that the wheel is answered at once.


class GroundView(QWidget, Pane[GroundState]):
    """A ground that is only looked at. `GroundCanvas` adds the pointer and the keys.

    All that it draws can be magnified, to be seen from afar. The camera's pixels are then so many of the widget's.
    """

    picture_wanted = Signal(str)
    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Ground")
        self.state = GroundState()
        self.camera = Camera(width=self.width(), height=self.height())
        self.magnification = 1.0
        self._backdrop = Backdrop()
        self._picture: Picture | None = None
        self._tokens: list[Drawn] = []
        self._overlays: tuple[Overlay, ...] = ()
        # What to do at a new size, until the view is moved.
        self._fit_again: Callable[[], None] | None = self.fit
        self._ripple = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_RIPPLE_MS)
        self._ripple.valueChanged.connect(self._repaint_pings)
        self._zooming = QTimer(self, singleShot=True, interval=_ZOOM_PAUSE_MS)
        self._zooming.timeout.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(560, 380)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def redraw(self, state: GroundState) -> None:
        before = self.state
        self.state = state
        has_other_picture = state.scenery.picture != before.scenery.picture
        if has_other_picture:
            self._picture = None
        self._show_backdrop()
        if state.subject != before.subject:
            self.fit()
        self._show_tokens()
        self._show_overlays()
        if has_other_picture and state.scenery.picture:
            self.picture_wanted.emit(state.scenery.picture)

    def show_picture(self, picture_id: str, picture: Picture) -> None:
        """Hands in a picture. One that is no longer wanted is ignored."""
        if picture_id == self.state.scenery.picture:
            self._picture = picture
            self._show_backdrop()

    def fit(self) -> None:
        """Shows the whole map, or only everyone on it where that would make them too small."""
        edges = self.state.scenery.edges
        if self.state.tokens and not (edges and self.camera.fitted(edges).scale >= _FURTHEST_WHOLE_MAP):
            self.fit_everyone()
            is_on_map = edges and all(edges.contains(one.at) for one in self.state.tokens)
            if edges and is_on_map and self.camera.scale < self.camera.fitted(edges).scale:
                self.fit_map()
        else:
            self.fit_map()
        self._fit_again = self.fit

    def fit_everyone(self) -> None:
        box = self.state.box_of_tokens() or self.state.box_of_map() or _EMPTY_GROUND
        self.look_through(self.camera.fitted(box.grown(1), _MARGIN, _CLOSEST_FIT))
        self._fit_again = self.fit_everyone

    def fit_map(self) -> None:
        edges = self.state.scenery.edges
        if edges:
            self.fit_box(edges)
        else:
            self.look_through(self.camera.fitted(self.state.box_of_map() or _EMPTY_GROUND, 12, _CLOSEST_FIT))
        self._fit_again = self.fit_map

    def fit_box(self, box: Box) -> None:
        self.look_through(self.camera.fitted(box))

    def keep_in_view(self, point: Point) -> None:
        """Pans, if a point is out of view or close to its edge."""
        if self.camera.showing(point, _MARGIN / 3) != self.camera:
            self.look_through(self.camera.showing(point, 2 * _MARGIN))

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Comes closer by a factor, about a pixel or the middle."""
        self._zooming.start()
        self.look_through(self.camera.zoomed(factor, about or (self.width() / 2, self.height() / 2)))

    def magnify(self, magnification: float) -> None:
        if magnification != self.magnification:
            self.magnification = magnification
            self._set_camera(self.camera)

    def look_through(self, camera: Camera) -> None:
        """Takes the centre and the scale of a camera."""
        self._fit_again = None
        self._set_camera(camera)

    def pixel_of(self, point: Point) -> QPoint:
        """Where a point of the ground is in the widget."""
        return (QPointF(*self.camera.to_pixels(point)) * self.magnification).toPoint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_camera(self.camera)
        if self._fit_again:
            self._fit_again()

    def _set_camera(self, camera: Camera) -> None:
        before = self.camera
        size = self.size().toSizeF() / self.magnification
        self.camera = Camera(camera.centre, camera.scale, size.width(), size.height())
        if self.camera.scale != before.scale:
            self._show_tokens()
            self._show_overlays()
        if self.camera != before:
            self.update()
            self.view_changed.emit()

    def _ratio(self) -> float:
        """How many of the screen's own pixels make one of the camera's."""
        return self.devicePixelRatioF() * self.magnification

    def _view(self) -> QRectF:
        """The widget's rectangle in pixels from the ground's 0, 0. It starts on a whole pixel of the screen."""
        ratio = self._ratio()
        x, y = self.camera.to_pixels((0, 0))
        return QRectF(
            -round(x * ratio) / ratio, -round(y * ratio) / ratio, self.camera.width, self.camera.height
        )

    def _repaint(self, areas: Iterable[QRectF]) -> None:
        view = self._view()
        onto_widget = self._onto_widget(view)
        for area in areas:
            self.update(onto_widget.mapRect(area & view).toAlignedRect())

    def _onto_widget(self, view: QRectF) -> QTransform:
        return QTransform.fromScale(self.magnification, self.magnification).translate(
            -view.left(), -view.top()
        )

    def _show_backdrop(self) -> None:
        changed = self._backdrop.show(self.state.scenery, self._picture, self.state.fog)
        if changed is None:
            self.update()
        else:
            self._repaint(changed)

    def _show_tokens(self) -> None:
        before = self._tokens
        self._tokens = spread(self.state.tokens, scaled(LEAST_RADIUS) / self.camera.scale)
        self._repaint(map(self._area_of, set(before) ^ set(self._tokens)))

    def _area_of(self, drawn: Drawn) -> QRectF:
        scale = self.camera.scale
        reach = reach_of(drawn.token.face, drawn.radius * scale) * 1.05 + 2
        reach = max(reach, math.dist(drawn.at, drawn.token.at) * scale + 4)
        return QRectF(drawn.at[0] * scale - reach, drawn.at[1] * scale - reach, 2 * reach, 2 * reach)

    def _wanted_overlays(self) -> tuple[Overlay, ...]:
        return self.state.overlays

    def _show_overlays(self) -> None:
        before = self._overlays
        self._overlays = with_tags_placed(
            self._wanted_overlays(), self._tokens, self.camera.scale, self._ratio()
        )
        if before == self._overlays:
            return
        changed = set(before) ^ set(self._overlays)
        self._repaint(map(self._overlay_painter().area_of, changed))
        if any(isinstance(one, Ping) and one in changed for one in self._overlays):
            self._ripple.stop()
            self._ripple.start()

    def _repaint_pings(self) -> None:
        self._repaint(self._overlay_painter().area_of(one) for one in self._overlays if isinstance(one, Ping))

    def _overlay_painter(self) -> OverlayPainter:
        ripple = self._ripple.currentTime() / _RIPPLE_MS
        return OverlayPainter(self._view(), self.camera.scale, self._ratio(), ripple)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, event.rect())

    def draw(self, painter: QPainter, part: QRect) -> None:
        """Draws a part of the widget."""
        overlays = self._overlay_painter()
        view = overlays.view
        scale = overlays.scale
        ratio = overlays.ratio
        onto_widget = self._onto_widget(view)
        area = onto_widget.inverted()[0].mapRect(QRectF(part))
        painter.setTransform(onto_widget)
        if not (self._zooming.isActive() and self._backdrop.draw_stretched(painter, area, scale)):
            self._backdrop.draw(painter, area, view, scale, ratio)
        painter.setRenderHints(SMOOTH)
        draw_zone_labels(painter, self.state.scenery.zones, area, scale, ratio, self._backdrop.conceals)
        for overlay in self._overlays:
            overlays.draw_below(painter, overlay, area)
        draw_scale_bar(painter, view, scale, self.state.scenery.grid.is_in_feet)
        self._draw_tokens(painter, area)
        for overlay in self._overlays:
            overlays.draw_above(painter, overlay)

    def _draw_tokens(self, painter: QPainter, area: QRectF) -> None:
        scale = self.camera.scale
        ratio = self._ratio()
        in_area = [one for one in self._tokens if self._area_of(one).intersects(area)]
        # A token that has stepped aside points back at where it stands.
        painter.setPen(pen(faded(ground_colours().ink, 0.7), 1.2))
        for one in in_area:
            if one.at != one.token.at:
                painter.drawLine(QLineF(QPointF(*one.at) * scale, QPointF(*one.token.at) * scale))
        for one in in_area:
            draw_token(painter, one.token.face, QPointF(*one.at) * scale, one.radius * scale, ratio)
