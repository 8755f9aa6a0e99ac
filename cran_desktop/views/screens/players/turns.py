"""The turn order, with one word for how each is doing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cran_desktop.viewmodels.players.screen import PublicTurn
from cran_desktop.views.kit import CENTRED, RIGHT, rounded, write
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import Board, type_of
from cran_desktop.views.shared.health import health_colour

LOWEST_ROW = 36
HIGHEST_ROW = 62


class TurnsBoard(Board):
    def __init__(self) -> None:
        super().__init__("Turn order")
        self._turns: tuple[PublicTurn, ...] = ()

    def show_turns(self, turns: tuple[PublicTurn, ...]) -> None:
        if turns != self._turns:
            self._turns = turns
            self.setAccessibleDescription(
                "\n".join(f"{one.name}, {one.word}" + (", acting" if one.acting else "") for one in turns)
            )
            self.update()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        turns = self._turns
        fitting = max(3, int(room.height() / (LOWEST_ROW * unit)))
        height = min(HIGHEST_ROW * unit, room.height() / max(1, min(len(turns), fitting)))
        if len(turns) > fitting:
            # Too many to list: from whoever acts, on into the next round.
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


def _draw_turn(painter: QPainter, room: QRectF, turn: PublicTurn, unit: float) -> None:
    pixels = min(24 * unit, room.height() * 0.6)
    painter.fillPath(
        rounded(room, 7 * unit), colour("accent" if turn.acting else "card" if turn.down else "raised")
    )
    if not turn.acting:
        stripe = QRectF(room.left(), room.top(), 5 * unit, room.height())
        painter.fillPath(rounded(stripe, 2.5 * unit), colour("party" if turn.of_party else "foes"))
    room = room.adjusted(14 * unit, 0, -10 * unit, 0)
    word_ink = "on_accent" if turn.acting else "muted" if turn.down else health_colour(turn.word)
    taken = write(painter, room, turn.word, type_of(pixels * 0.78), word_ink, RIGHT)
    face = type_of(pixels, bold=not turn.down)
    face.setStrikeOut(turn.down)
    ink = "on_accent" if turn.acting else "muted" if turn.down else "text"
    name = f"▶ {turn.name}" if turn.acting else turn.name
    write(painter, room.adjusted(0, 0, -taken - 8 * unit, 0), name, face, ink)
