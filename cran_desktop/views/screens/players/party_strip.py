"""The party's health in a strip of small cards, by the ground."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.screen import PublicMember
from cran_desktop.views.kit import Pane, Pool, write
from cran_desktop.views.screens.players.board import (
    Board,
    draw_face,
    draw_spotlight,
    type_of,
    type_to_fit,
    unit_of,
)
from cran_desktop.views.shared.health import paint_health_bar

# A card's usual size. In a smaller one, all is smaller.
CARD_HEIGHT = 88
_USUAL_WIDTH = 178
_SMALLEST_SIZE = 0.6


class _Card(Board, Pane[tuple[PublicMember, bool]]):
    """One party member: their token, name and health, and any wounds and conditions.

    Its state also says whether anyone has such notes, so that all the cards are laid out alike.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self._member: PublicMember | None = None
        self._has_room_for_notes = False

    def redraw(self, state: tuple[PublicMember, bool]) -> None:
        member, self._has_room_for_notes = state
        self._member = member
        self.setAccessibleName(", ".join([member.name, member.health, *member.notes]))
        self.update()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        member = self._member
        if member is None:
            return
        fitting = min(self.width() / _USUAL_WIDTH, self.height() / CARD_HEIGHT)
        unit = max(_SMALLEST_SIZE * unit, min(unit, fitting))
        top = room.center().y() - (36 if self._has_room_for_notes else 27) * unit
        line = QRectF(room.left(), top, room.width(), 21 * unit)
        if member.face and room.width() > 80 * unit:
            draw_face(painter, member.face, QPointF(room.left() + 17 * unit, top + 20 * unit), 17 * unit)
            line.setLeft(room.left() + 42 * unit)
        write(painter, line, member.name, type_to_fit(member.name, line, 17 * unit, 13 * unit), "text")
        write(painter, line.translated(0, 20 * unit), member.health, type_of(16 * unit), "muted")
        bar = QRectF(room.left(), top + 46 * unit, room.width(), 7 * unit)
        paint_health_bar(painter, bar, member.share_left)
        below = QRectF(room.left(), bar.bottom() + 2 * unit, room.width(), 20 * unit)
        write(painter, below, " · ".join(member.notes), type_of(14 * unit), "warn")
        if member.acting:
            draw_spotlight(painter, self)


class PartyStrip(QWidget, Pane[tuple[PublicMember, ...]]):
    """A card for each member of the party, side by side or if it is `upright` one below the other."""

    def __init__(self, upright: bool = False) -> None:
        super().__init__()
        self._upright = upright
        self.setAccessibleName("The party")
        self._cards = Pool(lambda _index: _Card(self))

    def redraw(self, state: tuple[PublicMember, ...]) -> None:
        any_notes = any(member.notes for member in state)
        for card, member in self._cards.show_for(state):
            card.show_state((member, any_notes))
        self._arrange()
        self.setVisible(bool(state))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        gap = 10 * unit_of(self)
        cards = self._cards.shown
        length = self.height() if self._upright else self.width()
        pitch = (length + gap) / max(1, len(cards))
        for place, card in enumerate(cards):
            if self._upright:
                card.setGeometry(QRectF(0, place * pitch, self.width(), pitch - gap).toRect())
            else:
                card.setGeometry(QRectF(place * pitch, 0, pitch - gap, self.height()).toRect())
