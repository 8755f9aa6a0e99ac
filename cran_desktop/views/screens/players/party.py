"""The party's figures."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.players.screen import PublicMember
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CENTRED, rounded, write
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import Board, type_of, unit_of
from cran_desktop.views.shared.health import health_fill, hurt_words
from cran_desktop.views.systems import views_of

BEST_SHAPE = 1  # A card's width over its height.
FIGURE_SHARE = 0.46  # Of a card's width; health and wounds are told beside it.


class _Member(Board):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[object, Sheet, PublicMember] | None = None
        self._words = ""
        self._figure = views_of(workspace.system.key).public_body()
        self._figure.setParent(self)

    def show_member(self, member: PublicMember) -> None:
        campaign = self._workspace.campaign
        model: SheetModel[Sheet] = SheetModel(self._workspace, member.id)
        if self._shown == (campaign, model.sheet, member):
            return
        self._shown = (campaign, model.sheet, member)
        self._words = "\n".join(dict.fromkeys([*hurt_words(member.totals, numbers=False), *member.notes]))
        self._figure.show_likeness(campaign, model.sheet, model.picture)
        self.setAccessibleName(", ".join(filter(None, [member.name, member.health, self._words])))
        self.update()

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
        _, _, member = self._shown
        pixels = self._pixels()
        room.setHeight(1.3 * pixels)
        write(painter, room, member.name, type_of(pixels, bold=True), "text", CENTRED)
        beside = self._below_the_name()
        beside.adjust(beside.width() * FIGURE_SHARE + 6 * unit, 0, 0, 0)
        line = QRectF(
            beside.left(), max(beside.top(), beside.center().y() - 3 * pixels), beside.width(), 1.3 * pixels
        )
        write(painter, line, member.health, type_of(pixels * 0.8, bold=True), "text")
        bar = QRectF(line.left(), line.bottom(), line.width(), 0.4 * pixels)
        painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
        bar.setWidth(bar.width() * member.share_left)
        painter.fillPath(rounded(bar, bar.height() / 2), colour(health_fill(member.share_left)))
        painter.setFont(type_of(pixels * 0.72))
        painter.setPen(colour("warn"))
        beside.setTop(bar.bottom() + 0.3 * pixels)
        painter.drawText(beside, Qt.TextFlag.TextWordWrap, self._words)


class PartyBoard(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("The party")
        self._workspace = workspace
        self._members: list[_Member] = []

    def show_party(self, party: tuple[PublicMember, ...]) -> None:
        if len(party) != len(self._members):
            for member in self._members:
                member.setParent(None)
            self._members = [_Member(self._workspace) for _ in party]
            for member in self._members:
                member.setParent(self)
                member.show()
            self._arrange()
        for member, shown in zip(self._members, party, strict=True):
            member.show_member(shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """In as many columns as make the figures largest."""
        count = len(self._members)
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
        for index, member in enumerate(self._members):
            line, place = divmod(index, columns)
            member.setGeometry(QRectF(place * across, line * down, across - gap, down - gap).toRect())
