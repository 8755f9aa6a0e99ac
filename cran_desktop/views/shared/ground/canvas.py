"""The ground under the user's hand: panning, zooming, and passing the rest to a tool."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from cran_desktop.viewmodels.ground.overlays import Overlay
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool, door_at, token_at, zone_at
from cran_desktop.views.kit import attempt, flush_typing, tip_html
from cran_desktop.views.shared.ground.view import GroundView
from cran_desktop.views.shared.key_positions import key_name

_SLACK = 8  # In pixels: how near the pointer must be to a thing.
_SLIP = 4  # In pixels: how far a click may move without being a drag.
_ZOOM_STEP = 1.25
_ARROW_STEP = 80
_ARROWS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}
_ZOOMS = {"+": _ZOOM_STEP, "=": _ZOOM_STEP, "Shift++": _ZOOM_STEP, "-": 1 / _ZOOM_STEP}
_CURSORS: dict[Cursor, Qt.CursorShape] = {
    "arrow": Qt.CursorShape.ArrowCursor,
    "cross": Qt.CursorShape.CrossCursor,
    "hand": Qt.CursorShape.PointingHandCursor,
    "move": Qt.CursorShape.SizeAllCursor,
}
_KEYS = Qt.KeyboardModifier


@dataclass
class _Drag:
    """A button that is down. It pans, unless a tool is its `taker`."""

    button: Qt.MouseButton
    last: QPointF
    taker: Tool | None = None
    has_moved: bool = False


class GroundCanvas(GroundView):
    """A ground with a tool, which gets the input that does not pan or zoom."""

    used = Signal()
    interrupted = Signal()  # The tool in hand had to drop what it was doing.
    menu_wanted = Signal(Pointer, QPoint)

    def __init__(self) -> None:
        self.tool = Tool()
        self._beside = Tool()
        self._instead: Tool | None = None
        self._drag: _Drag | None = None
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_tool(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.tool.cancel()
            self.tool = tool
            self._drag = None
            self.tool_changed()

    def set_extra_tools(self, beside: Tool, instead: Tool | None = None) -> None:
        """Adds a tool that works `beside` whichever is in hand, and one that for now is in hand `instead` of `tool`."""
        if (beside, instead) != (self._beside, self._instead):
            self._in_hand.cancel()
            self._in_hand.hover(None)
            self._beside = beside
            self._instead = instead
            self._drag = None
            self.tool_changed()
            self.interrupted.emit()

    @property
    def _in_hand(self) -> Tool:
        return self._instead or self.tool

    @property
    def _tools(self) -> tuple[Tool, ...]:
        """Those that are offered an input, in turn. One that draws or measures has the pointer to itself."""
        return (self._in_hand,) if self._in_hand.cursor() == "cross" else (self._beside, self._in_hand)

    def tool_changed(self) -> None:
        """Shows the tool's overlays and cursor as they now are."""
        self._show_overlays()
        is_panning = self._drag and self._drag.has_moved and not self._drag.taker
        cursors = (_CURSORS[tool.cursor()] for tool in self._tools if tool.cursor() != "arrow")
        cursor = next(cursors, _CURSORS["arrow"])
        self.setCursor(Qt.CursorShape.ClosedHandCursor if is_panning else cursor)

    def hint(self) -> str:
        """One line that says what the pointer would do next."""
        return next((hint for tool in self._tools if (hint := tool.hint())), "")

    def pointer_at(self, pixel: QPointF, keys: Qt.KeyboardModifier = _KEYS.NoModifier) -> Pointer:
        """What is at a pixel of the widget."""
        at = self.camera.to_metres((pixel.x(), pixel.y()))
        slack = _SLACK / self.camera.scale
        scenery = self.state.scenery
        token = token_at(self._tokens, at)
        return Pointer(
            at,
            token.id if token else "",
            door_at(scenery, at, slack),
            zone_at(scenery.zones, at),
            slack,
            scenery.grid,
            free=bool(keys & _KEYS.AltModifier),
            adding=bool(keys & (_KEYS.ShiftModifier | _KEYS.ControlModifier)),
            token_centre=token.at if token else None,
        )

    def _wanted_overlays(self) -> tuple[Overlay, ...]:
        return (*self.state.overlays, *self._in_hand.overlays(), *self._beside.overlays())

    def _use(self, action: Callable[[], object]) -> None:
        attempt(self, action)
        self.tool_changed()
        self.used.emit()

    def _pointer(self, event: QMouseEvent) -> Pointer:
        return self.pointer_at(event.position(), event.modifiers())

    def _hover(self, pointer: Pointer | None) -> None:
        for tool in self._tools:
            tool.hover(pointer)

    def _tool_wanting(self, key: str) -> Tool | None:
        return next((tool for tool in self._tools if key in tool.wanted_keys()), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            return
        if self._drag and self._drag.button != event.button() and event.buttons() & self._drag.button:
            return
        flush_typing()
        drag = self._drag = _Drag(event.button(), event.position())

        def press() -> None:
            pointer = self._pointer(event)
            is_second = event.type() == QEvent.Type.MouseButtonDblClick
            if is_second and any(tool.double_click(pointer) for tool in reversed(self._tools)):
                self._drag = None
            else:
                drag.taker = next((tool for tool in self._tools if tool.press(pointer)), None)

        if event.button() == Qt.MouseButton.LeftButton:
            self._use(press)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        if drag is None:
            self._use(lambda: self._hover(self._pointer(event)))
            return
        moved = event.position() - drag.last
        if not drag.has_moved and moved.manhattanLength() <= _SLIP:
            return
        drag.has_moved = True
        drag.last = event.position()
        if taker := drag.taker:
            self._use(lambda: taker.move(self._pointer(event)))
        else:
            self.look_through(self.camera.panned(moved.x(), moved.y()))
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        if drag is None or event.button() != drag.button:
            return
        self._drag = None
        if taker := drag.taker:
            self._use(lambda: taker.release(self._pointer(event)))
        elif drag.button == Qt.MouseButton.LeftButton and not drag.has_moved:
            self._use(lambda: self._in_hand.click(self._pointer(event)))
        else:
            self.tool_changed()

    def leaveEvent(self, event: QEvent) -> None:
        self._use(lambda: self._hover(None))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._drag is None:
            self.menu_wanted.emit(self.pointer_at(QPointF(event.pos()), event.modifiers()), event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_ZOOM_STEP ** (event.angleDelta().y() / 120), (event.position().x(), event.position().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if tool := self._tool_wanting(name):
            self._use(lambda: tool.key(name))
        elif name in _ARROWS:
            right, down = _ARROWS[name]
            self.look_through(self.camera.panned(right * _ARROW_STEP, down * _ARROW_STEP))
        elif name in _ZOOMS:
            self.zoom(_ZOOMS[name])
        elif name == "Home":
            self.fit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            name = key_name(event)
            if self._tool_wanting(name) or name in (*_ARROWS, *_ZOOMS, "Home"):
                event.accept()
                return True
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), (event.position().x(), event.position().y()))
                return True
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = self.tip_at(event.pos())
            QToolTip.showText(event.globalPos(), tip_html(tip) if tip else "", self)
            return True
        return super().event(event)

    def tip_at(self, pixel: QPoint) -> str:
        """The words for the token or the zones at a pixel."""
        pointer = self.pointer_at(QPointF(pixel))
        if pointer.token:
            return next(one.about for one in self.state.tokens if one.id == pointer.token)
        if self._backdrop.conceals(pointer.at):
            return ""
        zones = (one for one in self.state.scenery.zones if one.id == pointer.zone)
        return next((f"{one.name}\n{one.rules}".strip() for one in zones), "")
