"""The board with the party's figures."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.screen import Likeness, PublicMember
from cran_desktop.views.interface.body import PublicBodyView, PublicPortrait
from cran_desktop.views.kit import CENTRED, Pane, Pool, rounded, write
from cran_desktop.views.kit.bidi import in_reading_order
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import Board, type_of, unit_of
from cran_desktop.views.shared.health import health_fill

MemberState = tuple[PublicMember, Likeness]
BEST_SHAPE = 1  # A card's width over its height.
FIGURE_SHARE = 0.46  # Of a card's width; health and wounds are told beside it.


class _Member(Board, Pane[MemberState]):
    """One party member's card: their name, their figure, their portrait, and their health in words."""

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
        self.update_inside()

    def _pixels(self) -> float:
        return min(26 * unit_of(self), self.width() / 10, self.height() / 8)

    def _below_the_name(self) -> QRectF:
        return self.inside().adjusted(0, 1.5 * self._pixels(), 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self._below_the_name()
        room.setWidth(room.width() * FIGURE_SHARE)
        self._figure.setGeometry(room.toRect())

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        if self._shown is None:
            return
        member = self._shown
        pixels = self._pixels()
        room.setHeight(1.3 * pixels)
        write(painter, room, member.name, type_of(pixels, bold=True), "text", CENTRED)
        beside = self._below_the_name()
        beside.adjust(beside.width() * FIGURE_SHARE + 6 * unit, 0, 0, 0)
        line = QRectF(
            beside.left(), max(beside.top(), beside.center().y() - 3 * pixels), beside.width(), 1.3 * pixels
        )
        if self._portrait:
            side = min(beside.width(), 0.42 * beside.height())
            paint_portrait(painter, QRectF(beside.left(), beside.top(), side, side), self._portrait, gap=0)
            line.moveTop(beside.top() + side + 0.2 * pixels)
        write(painter, line, member.health, type_of(pixels * 0.8, bold=True), "text")
        bar = QRectF(line.left(), line.bottom(), line.width(), 0.4 * pixels)
        painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
        bar.setWidth(bar.width() * member.share_left)
        painter.fillPath(rounded(bar, bar.height() / 2), colour(health_fill(member.share_left)))
        painter.setFont(type_of(pixels * 0.72))
        painter.setPen(colour("warn"))
        beside.setTop(bar.bottom() + 0.3 * pixels)
        painter.drawText(beside, Qt.TextFlag.TextWordWrap, in_reading_order("\n".join(member.notes)))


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
            member.setGeometry(QRectF(place * across, line * down, across - gap, down - gap).toRect())
