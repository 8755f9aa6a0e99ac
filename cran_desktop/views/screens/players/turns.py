"""The turn order, with one word for how each is doing."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from cran_desktop.viewmodels.players.screen import PublicTurn
from cran_desktop.views.kit import CENTRED, RIGHT, Pane, rounded, write
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import Board, draw_face, type_of, type_to_fit
from cran_desktop.views.shared.health import health_colour

LOWEST_ROW = 36
HIGHEST_ROW = 62


class TurnsBoard(Board, Pane[tuple[PublicTurn, ...]]):
    """A row for each combatant or mob. If they do not all fit, it lists them from whoever acts on.

    `size` is what its rows and type are multiplied by.
    """

    def __init__(self, size: float = 1) -> None:
        super().__init__("Turn order")
        self._size = size
        self._turns: tuple[PublicTurn, ...] = ()

    def redraw(self, state: tuple[PublicTurn, ...]) -> None:
        self._turns = state
        self.setAccessibleDescription("\n".join(map(_spoken, state)))
        self.setVisible(bool(state))
        self.update_inside()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        unit *= self._size
        turns = self._turns
        fitting = max(3, int(room.height() / (LOWEST_ROW * unit)))
        height = min(HIGHEST_ROW * unit, room.height() / max(1, min(len(turns), fitting)))
        if len(turns) > fitting:
            acting = next((at for at, one in enumerate(turns) if one.acting), 0)
            turns = (turns[acting:] + turns[:acting])[: fitting - 1]
            last = QRectF(room.left(), room.bottom() - height, room.width(), height)
            write(
                painter,
                last,
                f"and {len(self._turns) - len(turns)} more",
                type_of(18 * unit),
                "muted",
                CENTRED,
            )
        for at, turn in enumerate(turns):
            _draw_turn(
                painter,
                QRectF(room.left(), room.top() + at * height, room.width(), height - 4 * unit),
                turn,
                unit,
            )


def _spoken(turn: PublicTurn) -> str:
    return f"{turn.name}, {turn.word}, acting" if turn.acting else f"{turn.name}, {turn.word}"


def _colours_of(turn: PublicTurn) -> tuple[str, str, str]:
    """The colour names of a row's ground, its name and its word."""
    if turn.acting:
        return "accent", "on_accent", "on_accent"
    if turn.down:
        return "card", "muted", "muted"
    return "raised", "text", health_colour(turn.word.lstrip("0123456789 "))


def _draw_turn(painter: QPainter, room: QRectF, turn: PublicTurn, unit: float) -> None:
    pixels = min(24 * unit, room.height() * 0.6)
    ground, name_ink, word_ink = _colours_of(turn)
    painter.fillPath(rounded(room, 7 * unit), colour(ground))
    if turn.face:
        radius = min(room.height() * 0.4, 17 * unit)
        draw_face(painter, turn.face, QPointF(room.left() + 7 * unit + radius, room.center().y()), radius)
        room = room.adjusted(2 * radius + 2 * unit, 0, 0, 0)
    elif turn.portrait:
        inside = room.adjusted(4 * unit, 4 * unit, 0, -4 * unit)
        room.setLeft(paint_portrait(painter, inside, turn.portrait, -4 * unit, faint=turn.down).left())
    elif not turn.acting:
        stripe = QRectF(room.left(), room.top(), 5 * unit, room.height())
        painter.fillPath(rounded(stripe, 2.5 * unit), colour("party" if turn.of_party else "foes"))
    room = room.adjusted(14 * unit, 0, -10 * unit, 0)
    taken = write(painter, room, turn.word, type_of(pixels * 0.78), word_ink, RIGHT)
    room.adjust(0, 0, -taken - 8 * unit, 0)
    arrow = pixels if turn.acting else 0
    face = type_to_fit(turn.name, room.adjusted(arrow, 0, 0, 0), pixels, 0.7 * pixels)
    if turn.down:
        face = type_of(face.pixelSize())
    face.setStrikeOut(turn.down)
    if turn.acting:
        # Apart from the name, which may run from right to left.
        room.adjust(write(painter, room, "▶\xa0", face, name_ink), 0, 0, 0)
    write(painter, room, turn.name, face, name_ink)
