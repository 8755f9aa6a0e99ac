"""The board with the latest of the public log."""

import re
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTextDocument

from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.log import RenderedLine, note
from cran_desktop.viewmodels.players.screen import PublicLines
from cran_desktop.views.kit import CENTRED, Pane, write
from cran_desktop.views.kit.theme import colours
from cran_desktop.views.screens.players.board import Board, type_of
from cran_desktop.views.shared.log.lines import sentence

LONGEST_LINE = 400
_BEFORE_A_NUMBER = re.compile(r" (?=[0-9])")  # Where a line is not to break, as in "Goblin 3".


class LogBoard(Board, Pane[PublicLines]):
    """The log with the newest line at the top and largest. Older ones fill what room is left.

    `size` is what its type is multiplied by.
    """

    def __init__(self, size: float = 1) -> None:
        super().__init__("Log")
        self._size = size
        self._log: PublicLines = ()
        self._set = lru_cache(maxsize=64)(_set_in_type)

    def redraw(self, state: PublicLines) -> None:
        self._log = state
        self.setAccessibleDescription("\n".join(line.text for _, line in reversed(state)))
        self.update_inside()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        unit *= self._size
        if not self._log:
            write(painter, room, "Nothing has happened yet.", type_of(20 * unit), "muted", CENTRED)
            return
        room = room.adjusted(4 * unit, 0, -4 * unit, 0)
        top = room.top()
        last_round = self._log[-1][0]
        for age, (in_round, line) in enumerate(reversed(self._log)):
            pixels = (19 if age else 25) * unit
            text = self._set(line, pixels, room.width(), colours().muted if age else colours().text)
            heading = 28 * unit if in_round not in (0, last_round) else 0
            if age and top + heading + text.size().height() > room.bottom():
                return
            if heading:
                above = QRectF(room.left(), top, room.width(), heading)
                write(painter, above, f"ROUND {in_round}", type_of(15 * unit, bold=True), "accent")
                top += heading
                last_round = in_round
            painter.save()
            painter.translate(room.left(), top)
            text.drawContents(painter)
            painter.restore()
            top += text.size().height() + (10 if age else 16) * unit


def _set_in_type(line: RenderedLine, pixels: float, width: float, ink: str) -> QTextDocument:
    """A line ready to draw. It is no QStaticText, which would not strike out a line that was corrected."""
    if len(line.text) > LONGEST_LINE:
        line = note(shortened(line.text, LONGEST_LINE)).rendered()
    html = _BEFORE_A_NUMBER.sub("\xa0", sentence(line))
    text = QTextDocument(documentMargin=0, defaultFont=type_of(pixels))
    text.setHtml(f'<span style="color:{ink}">{html}</span>')
    text.setTextWidth(width)
    return text
