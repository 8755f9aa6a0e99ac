"""The party's health in a strip of small cards, below the ground."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.screen import PublicMember
from cran_desktop.views.kit import Pane, Pool, rounded, write
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import Board, draw_face, type_of, unit_of
from cran_desktop.views.shared.health import health_fill

_USUAL_WIDTH = 178  # Of a card. In a narrower one, all is smaller.
_SMALLEST_SIZE = 0.6


class _Card(Board, Pane[PublicMember]):
    """One party member: their token, name and health, and any wounds and conditions."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self._member: PublicMember | None = None

    def redraw(self, state: PublicMember) -> None:
        self._member = state
        self.setAccessibleName(", ".join([state.name, state.health, *state.notes]))
        self.update_inside()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        member = self._member
        if member is None:
            return
        unit = max(_SMALLEST_SIZE * unit, min(unit, self.width() / _USUAL_WIDTH))
        top = room.center().y() - (36 if member.notes else 27) * unit
        line = QRectF(room.left(), top, room.width(), 21 * unit)
        if member.face and room.width() > 80 * unit:
            draw_face(painter, member.face, QPointF(room.left() + 17 * unit, top + 20 * unit), 17 * unit)
            line.setLeft(room.left() + 42 * unit)
        write(painter, line, member.name, type_of(17 * unit, bold=True), "text")
        write(painter, line.translated(0, 20 * unit), member.health, type_of(16 * unit), "muted")
        bar = QRectF(room.left(), top + 46 * unit, room.width(), 7 * unit)
        painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
        bar.setWidth(bar.width() * member.share_left)
        painter.fillPath(rounded(bar, bar.height() / 2), colour(health_fill(member.share_left)))
        below = QRectF(room.left(), bar.bottom() + 2 * unit, room.width(), 20 * unit)
        write(painter, below, " · ".join(member.notes), type_of(14 * unit), "warn")


class PartyStrip(QWidget, Pane[tuple[PublicMember, ...]]):
    """A card for each member of the party, side by side."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The party")
        self._cards = Pool(lambda _index: _Card(self))

    def redraw(self, state: tuple[PublicMember, ...]) -> None:
        for card, member in self._cards.show_for(state):
            card.show_state(member)
        self._arrange()
        self.setVisible(bool(state))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        gap = 10 * unit_of(self)
        across = (self.width() + gap) / max(1, len(self._cards.shown))
        for place, card in enumerate(self._cards.shown):
            card.setGeometry(QRectF(place * across, 0, across - gap, self.height()).toRect())
