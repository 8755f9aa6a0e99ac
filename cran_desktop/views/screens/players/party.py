"""The board with the party's figures."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.screen import Likeness, PublicMember
from cran_desktop.views.interface.body import PublicBodyView, PublicPortrait
from cran_desktop.views.kit import CENTRED, Pane, Pool, rounded, write
from cran_desktop.views.kit.bidi import in_reading_order
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import blend, colour, own_colour
from cran_desktop.views.screens.players.board import (
    CORNER,
    Board,
    draw_spotlight,
    type_of,
    type_to_fit,
    unit_of,
)
from cran_desktop.views.shared.health import paint_health_bar

MemberState = tuple[PublicMember, Likeness]
BEST_SHAPE = 0.85  # A card's width over its height.
PORTRAIT_SHARE = 0.3  # Of a card's width, for a portrait beside a figure.


class _Member(Board, Pane[MemberState]):
    """One party member's card: their figure in a glow of their own colour, over their name and health."""

    def __init__(self, figure: PublicBodyView) -> None:
        super().__init__()
        self._shown: PublicMember | None = None
        self._portrait = ""
        self._figure = figure
        figure.setParent(self)

    def redraw(self, state: MemberState) -> None:
        member, likeness = state
        self._figure.show_likeness(likeness.campaign, likeness.sheet, likeness.picture)
        is_the_figure = isinstance(self._figure, PublicPortrait)
        self._portrait = likeness.portrait.image if likeness.portrait and not is_the_figure else ""
        self._shown = member
        self.setAccessibleName(", ".join([member.name, member.health, *member.notes]))
        self._place_figure()
        self.update()

    def _pixels(self) -> float:
        return min(26 * unit_of(self), self.width() / 10, self.height() / 10)

    def _stage(self) -> QRectF:
        """The room above the words."""
        room = self.inside()
        pixels = self._pixels()
        notes = 0.0
        if self._shown and self._shown.notes:
            metrics = QFontMetricsF(type_of(0.7 * pixels))
            notes = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, _told(self._shown)).height()
        return room.adjusted(0, 0, 0, -min(3.4 * pixels + notes, 0.7 * room.height()))

    def _place_figure(self) -> None:
        room = self._stage()
        if self._portrait:
            room.setLeft(room.left() + PORTRAIT_SHARE * room.width())
        self._figure.setGeometry(room.toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_figure()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        if self._shown is None:
            return
        member = self._shown
        stage = self._stage()
        if member.share_left > 0:
            self._draw_glow(painter, own_colour(member.name), unit)
        if self._portrait:
            side = min(1.4 * PORTRAIT_SHARE * stage.width(), stage.height())
            paint_portrait(painter, QRectF(stage.left(), stage.top(), side, side), self._portrait, gap=0)
        room.setTop(stage.bottom())
        _draw_words(painter, room, member, self._pixels())
        if member.acting:
            draw_spotlight(painter, self)

    def _draw_glow(self, painter: QPainter, own: QColor, unit: float) -> None:
        glow = QLinearGradient(0, 0, 0, self._stage().bottom())
        glow.setColorAt(0, blend(colour("card"), own.lighter(150), 0.42))
        glow.setColorAt(1, colour("card"))
        painter.fillPath(rounded(QRectF(self.rect()), CORNER * unit), glow)


def _draw_words(painter: QPainter, room: QRectF, member: PublicMember, pixels: float) -> None:
    """Their name, the bar of their health, and beneath it the same in figures, with any wounds and conditions."""
    line = QRectF(room.left(), room.top() + 0.2 * pixels, room.width(), 1.4 * pixels)
    write(painter, line, member.name, type_to_fit(member.name, line, pixels, 0.65 * pixels), "text", CENTRED)
    bar = QRectF(line.left(), line.bottom() + 0.1 * pixels, line.width(), 0.4 * pixels)
    paint_health_bar(painter, bar, member.share_left)
    line.moveTop(bar.bottom())
    write(painter, line, member.health, type_of(0.75 * pixels, bold=True), "muted", CENTRED)
    if member.notes:
        painter.setFont(type_of(0.7 * pixels))
        painter.setPen(colour("warn"))
        room.setTop(line.bottom() - 0.1 * pixels)
        painter.drawText(room, Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignHCenter, _told(member))


def _told(member: PublicMember) -> str:
    return in_reading_order(" · ".join(member.notes))


class PartyBoard(QWidget, Pane[tuple[MemberState, ...]]):
    """A card for each member of the party. `make_figure` is the rule system's."""

    def __init__(self, make_figure: Callable[[], PublicBodyView]) -> None:
        super().__init__()
        self.setAccessibleName("The party")
        self._make_figure = make_figure
        self._members = Pool(self._make_member)

    def _make_member(self, _index: int) -> _Member:
        member = _Member(self._make_figure())
        member.setParent(self)
        return member

    def redraw(self, state: tuple[MemberState, ...]) -> None:
        for card, member in self._members.show_for(state):
            card.show_state(member)
        self._arrange()
        self.setVisible(bool(state))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Places the cards in as many columns as make the figures largest."""
        count = len(self._members.shown)
        gap = 10 * unit_of(self)
        width = self.width() + gap
        height = self.height() + gap
        columns = max(
            range(1, count + 1),
            key=lambda n: min(width / n / BEST_SHAPE, height / ceil(count / n)),
            default=1,
        )
        across = width / columns
        down = height / max(1, ceil(count / columns))
        for index, member in enumerate(self._members.shown):
            line, place = divmod(index, columns)
            empty_places = max(0, (line + 1) * columns - count)
            left = (place + empty_places / 2) * across  # A short line is centred.
            member.setGeometry(QRectF(left, line * down, across - gap, down - gap).toRect())
