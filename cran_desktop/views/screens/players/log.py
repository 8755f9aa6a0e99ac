"""The latest of the public log."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTextDocument

from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.log import RenderedLine, note
from cran_desktop.views.kit import CENTRED, write
from cran_desktop.views.kit.theme import colours
from cran_desktop.views.screens.players.board import Board, type_of
from cran_desktop.views.shared.log.lines import sentence

LONGEST_LINE = 400


class LogBoard(Board):
    """The newest line is at the top and largest; older ones fill what room is left."""

    def __init__(self) -> None:
        super().__init__("Log")
        self._log: tuple[tuple[int, RenderedLine], ...] = ()
        self._set = lru_cache(maxsize=64)(_set_in_type)

    def show_log(self, log: tuple[tuple[int, RenderedLine], ...]) -> None:
        if log != self._log:
            self._log = log
            self.setAccessibleDescription("\n".join(line.text for _, line in reversed(log)))
            self.update()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        if not self._log:
            write(painter, room, "Nothing has happened yet.", type_of(20 * unit), "muted", CENTRED)
            return
        room = room.adjusted(4 * unit, 0, -4 * unit, 0)
        top = room.top()
        last_round = self._log[-1][0]
        for age, (in_round, line) in enumerate(reversed(self._log)):
            text = self._set(_html(line, newest=not age), (19 if age else 25) * unit, room.width())
            heading = 28 * unit if in_round not in (0, last_round) else 0
            if age and top + heading + text.size().height() > room.bottom():
                return
            if heading:
                above = QRectF(room.left(), top, room.width(), heading)
                write(painter, above, f"ROUND {in_round}", type_of(15 * unit, bold=True), "accent")
                top = top + heading
                last_round = in_round
            painter.save()
            painter.translate(QPointF(room.left(), top))
            text.drawContents(painter)
            painter.restore()
            top += text.size().height() + (10 if age else 16) * unit


def _html(line: RenderedLine, newest: bool) -> str:
    brief = line
    if len(line.text) > LONGEST_LINE:
        brief = note(shortened(line.text, LONGEST_LINE)).rendered()
    return f'<span style="color:{colours().text if newest else colours().muted}">{sentence(brief)}</span>'


def _set_in_type(html: str, pixels: float, width: float) -> QTextDocument:
    text = QTextDocument(documentMargin=0, defaultFont=type_of(pixels), textWidth=width)
    text.setHtml(html)
    return text
