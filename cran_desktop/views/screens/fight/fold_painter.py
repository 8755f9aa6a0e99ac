"""Painting a fold of the turn order: a mob with a pip for each member, or one line that opens and closes."""

from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from cran_desktop.viewmodels.fight.order_rows import GONE, Fold, TurnOrderCard
from cran_desktop.views.kit import CENTRED, LEFT, RIGHT, rounded, text_width, write
from cran_desktop.views.kit.painting import shrunk_to_fit
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.screens.fight.order_painter import (
    inside_of,
    keys_for,
    paint_bar,
    paint_frame,
    paint_selected,
    paint_state,
    write_at,
)

PIPS_ABREAST = 8
_FEWEST_ABREAST = 5  # So that the pips of a pair are not as wide as buttons.
_LINE = 18
_PIP = 23
_MARGINS = 9


def fold_height(fold: Fold) -> int:
    if not fold.has_pips:
        return scaled(_LINE + _MARGINS)
    return scaled(2 * _LINE + _MARGINS) + scaled(_PIP) * ceil(len(fold.members) / PIPS_ABREAST)


def pips_of(fold: Fold, room: QRect) -> list[tuple[QRectF, TurnOrderCard]]:
    """Each member that the fold shows, with the room of their pip."""
    if not fold.has_pips:
        return []
    inner = inside_of(room)
    abreast = min(PIPS_ABREAST, max(_FEWEST_ABREAST, len(fold.members)))
    width = inner.width() / abreast
    first = QRectF(inner.left() - 1, inner.top() + scaled(_LINE + 2), width, scaled(_PIP))
    return [
        (first.translated(at % abreast * width, at // abreast * first.height()), member)
        for at, member in enumerate(fold.members)
    ]


def paint_fold(painter: QPainter, room: QRect, fold: Fold, raised: bool, looked_at: str) -> None:
    """Paints a fold into its room. Its last line is of the member in play or `looked_at`, or else of all."""
    acting = next((one for one in fold.members if one.acting and not fold.is_open), None)
    inner = inside_of(room)
    title = QRectF(inner.left(), inner.top() + 1, inner.width(), scaled(_LINE))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_frame(painter, room, "" if fold.key == GONE else fold.members[0].side, bool(acting), False, raised)
    _paint_title(painter, title, fold)
    for pip, member in pips_of(fold, room):
        _paint_pip(painter, pip.adjusted(1, 1, -1, -1), member, member.id == looked_at)
    if fold.has_pips:
        last = QRectF(inner.left(), inner.bottom() - scaled(_LINE), inner.width(), scaled(_LINE))
        one = next((one for one in fold.members if one.id == looked_at), acting)
        if one:
            paint_state(
                painter, write_at(painter, last, f"{one.number}:", font(12, bold=True), "text", LEFT), one
            )
        else:
            last = write_at(painter, last, fold.summary, font(12), "muted", LEFT)
            write_at(painter, last, " · ".join(fold.shared_notes), font(12), "muted", RIGHT)
    painter.restore()


def _paint_title(painter: QPainter, room: QRectF, fold: Fold) -> None:
    first = fold.members[0]
    room = room.adjusted(
        write(painter, room, "▾\xa0" if fold.is_open else "▸\xa0", font(13), "muted"), 0, 0, 0
    )
    if fold.key == GONE:
        room = write_at(painter, room, fold.name, font(12, bold=True), "muted", LEFT)
        write_at(
            painter, room, fold.summary, shrunk_to_fit(fold.summary, font(12), room.width()), "muted", RIGHT
        )
        return
    room = paint_portrait(painter, room, first.portrait, scaled(5))
    room = write_at(painter, room, first.rank, font(12), "muted", RIGHT)
    target = next((one for one in fold.members if one.targeted and one.key and fold.has_pips), None)
    if target:
        room = write_at(painter, room, keys_for(target.key), font(10), "muted", RIGHT)
    face = font(13, bold=True)
    ink = "muted" if first.out else "text"
    # The count is apart from the name, so that a long name is cut and not the count.
    name, _, count = fold.name.rpartition(" × ")
    count = f"\xa0× {count}"
    used = write(painter, room.adjusted(0, 0, -text_width(count, face), 0), name, face, ink)
    write(painter, room.adjusted(used, 0, 0, 0), count, face, ink)


def _paint_pip(painter: QPainter, room: QRectF, card: TurnOrderCard, is_looked_at: bool) -> None:
    """A member's number over their health. It is dim once they have acted, and has a corner if something ails them."""
    outline = rounded(room, 4)
    painter.fillPath(outline, colour("accent" if card.acting else "card"))
    painter.strokePath(outline, QPen(colour("track"), 1))
    if card.selected:
        paint_selected(painter, room, 4)
    elif card.targeted:
        painter.strokePath(outline, QPen(colour("text"), 1.2, Qt.PenStyle.DashLine))
    elif is_looked_at and not card.acting:
        painter.strokePath(outline, QPen(colour("text"), 1.2))
    bar = QRectF(room.left() + 2, room.bottom() - scaled(5), room.width() - 4, scaled(3))
    is_done = card.has_acted or bool(card.out)
    ink = "on_accent" if card.acting else "muted" if is_done else "text"
    write(
        painter,
        QRectF(room.topLeft(), bar.topRight()).adjusted(0, 0, 2, 0),
        card.number,
        font(11, bold=not is_done),
        ink,
        CENTRED,
    )
    paint_bar(painter, bar, card.vitals.share_left)
    if card.is_ailing:
        size = scaled(6)
        corner = QRectF(room.right() - size + 1, room.top() - 1, size, size)
        painter.fillPath(rounded(corner, size / 2), colour("warn"))
