"""The canvas of the Fight screen, which follows the play and tells a screen reader what is on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QContextMenuEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QLabel

from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.camera import MOST_SCALE, Camera
from cran_desktop.viewmodels.ground.state import GroundState, Token
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.shared.ground import GroundCanvas

_ROOM_TO_MOVE = 3  # In metres, round those who fight.
_MARGIN = 10  # In pixels.
_MARGIN_FROM_AFAR = 50  # Tokens are then drawn much larger than life, and spread out.
_NEAR = 6  # In metres, as is the next.
_LARGE = 1  # A radius.
_CLOSEST = 30  # In pixels to a metre, as are the next two.
_CLOSEST_TO_A_PART = 20
_FURTHEST_WHOLE_FIGHT = 14  # From further off, those who fight hand to hand cannot be drawn where they stand.
_WORTH_COMING_CLOSER = 1.25  # Times the scale. Any less would make the view restless.


class _Words(QLabel):
    """Text that only a screen reader meets."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """The canvas shows the same."""


class FightCanvas(GroundCanvas):
    """A ground on which a fight is played. `in_words` gives all that is on it."""

    let_go = Signal()  # A click or a drag has ended.
    keyboard_changed = Signal()
    menu_key_pressed = Signal(QPoint)

    def __init__(self, in_words: Callable[[], str]) -> None:
        self.has_keyboard = False  # The focus that a click gives it in passing does not count.
        self._followed: Sequence[Point] = ()
        super().__init__()
        self._in_words = in_words
        self.words = _Words(self, textFormat=Qt.TextFormat.PlainText)
        self.words.setGeometry(0, 0, 1, 1)

    def tell(self) -> None:
        """Brings its words up to date, if anyone may be listening."""
        if self.has_keyboard or QAccessible.isActive():
            self.words.setText(self._in_words())

    def redraw(self, state: GroundState) -> None:
        """Makes room for anyone who has joined out of view, unless the GM has moved the view."""
        known = {one.id for one in self.state.tokens}
        super().redraw(state)
        newcomers = (one.at for one in state.tokens if one.id not in known)
        if self._fit_again and not all(map(self._well_in_view().contains, newcomers)):
            self._fit_again()

    def fit(self) -> None:
        """While the fight runs, comes as close as holds the fight, and leaves no room beside the map unused."""
        if camera := self._on_the_fight():
            self.look_through(camera)
            self._fit_again = self.fit
        else:
            super().fit()

    def _on_the_fight(self) -> Camera | None:
        """The view of all who are up or, if they are far apart, of the turn and those who are near it."""
        tokens = [one for one in self.state.tokens if one.face.state == "active" and not one.face.is_object]
        if not any(one.face.acting for one in tokens):
            return None
        whole = self._holding(tokens)
        near = [one for one in tokens if any(math.dist(one.at, point) <= _NEAR for point in self._followed)]
        if whole.scale >= _FURTHEST_WHOLE_FIGHT or not near:
            return whole
        close = self._holding(near, _CLOSEST_TO_A_PART)
        return close if close.scale > _WORTH_COMING_CLOSER * whole.scale else whole

    def _holding(self, tokens: Sequence[Token], closest: float = MOST_SCALE) -> Camera:
        # A large creature needs more room than a move does.
        rims = [
            (one.at[0] + way * one.radius, one.at[1] + way * one.radius)
            for one in tokens
            for way in (-1, 1)
            if one.radius > _LARGE
        ]
        box = Box.around([*(one.at for one in tokens), *rims, *self._followed]).grown(_ROOM_TO_MOVE)
        edges = self.state.scenery.edges
        if edges is None or not all(edges.contains(one.at) for one in tokens):
            return self.camera.fitted(box, self._margin(), min(closest, _CLOSEST * 1.5))
        filling = max(self.width() / edges.right, self.height() / edges.bottom)
        camera = self.camera.fitted(box, _MARGIN, min(closest, max(_CLOSEST, filling)))
        scale = max(camera.scale, self.camera.fitted(edges).scale)
        x = _within(camera.centre[0], self.width() / scale, edges.right)
        y = _within(camera.centre[1], self.height() / scale, edges.bottom)
        return replace(camera, centre=(x, y), scale=scale)

    def follow(self, points: Sequence[Point]) -> None:
        """Keeps points in view: by fitting it again, or once the GM has moved the view, by panning."""
        self._followed = points
        if self._drag or not points:
            return
        if self._fit_again:
            fitted = self._on_the_fight()
            is_far_off = fitted is None or fitted.scale > _WORTH_COMING_CLOSER * self.camera.scale
            if is_far_off or not all(map(self._well_in_view().contains, points)):
                self._fit_again()
            if all(map(self.camera.box.contains, points)):
                return
        fit_again = self._fit_again
        for point in points:
            self.keep_in_view(point)
        # While the cards are rearranged the canvas is too small for any fit, and must fit again at its real size.
        self._fit_again = fit_again

    def _well_in_view(self) -> Box:
        return self.camera.box.grown(-max(0.5, self._margin() * 0.8 / self.camera.scale))

    def _margin(self) -> float:
        is_open = self.state.scenery.edges is None
        is_wide = (box := self.state.box_of_tokens()) and self.camera.fitted(
            box
        ).scale < _FURTHEST_WHOLE_FIGHT
        has_riders = any(one.aboard for one in self.state.tokens)
        return _MARGIN_FROM_AFAR if is_open and (is_wide or has_riders) else _MARGIN

    def take_keyboard(self) -> None:
        self.setFocus()
        self._note_keyboard(True)

    def _note_keyboard(self, has_keyboard: bool) -> None:
        if has_keyboard != self.has_keyboard:
            self.has_keyboard = has_keyboard
            self.tell()
            self.update()
            self.keyboard_changed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._note_keyboard(event.reason() != Qt.FocusReason.MouseFocusReason)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._note_keyboard(False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._drag is None and event.button() != Qt.MouseButton.RightButton:
            self.let_go.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_key_pressed.emit(self.mapToGlobal(self.rect().center()))
        else:
            super().contextMenuEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.has_keyboard:
            with QPainter(self) as painter:
                painter.setPen(QPen(colour("accent"), 4))
                painter.drawRect(self.rect())


def _within(centre: float, view: float, whole: float) -> float:
    """The nearest centre from which a view so long shows nothing beyond a map so long, or else the map's."""
    return whole / 2 if view >= whole else min(max(centre, view / 2), whole - view / 2)
