"""Painting one card of the turn order."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeySequence, QPainter, QPen

from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.viewmodels.fight.order_rows import TurnOrderCard
from cran_desktop.views.kit import LEFT, RIGHT, rounded, text_width, write
from cran_desktop.views.kit.painting import shrunk_to_fit
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.shared.health import health_fill

LOWEST_CARD = 40
TALLEST_CARD = 57
_PORTRAIT = 32
_SIDE_COLOURS = {PARTY: "party", FOES: "foes"}


def paint_card(painter: QPainter, room: QRect, card: TurnOrderCard, raised: bool) -> None:
    """Paints a card into its room. It is `raised` when it is chosen or pointed at."""
    spare = (room.height() - scaled(LOWEST_CARD)) / 8
    inner = inside_of(room).adjusted(0, 1.5 * spare + scaled(2) - 3, 0, -max(scaled(1), spare))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_frame(painter, room, card.side, card.acting, card.targeted, raised)
    if card.selected:
        paint_selected(painter, QRectF(room).adjusted(2, 2, -2, -3), 6)
    inner = _paint_portrait(painter, inner, card)
    name = QRectF(inner.left(), inner.top(), inner.width(), scaled(15) + 1.2 * spare)
    bar = QRectF(inner.left(), name.bottom() + 1 + spare / 2, inner.width(), scaled(3) + 1.4 * spare)
    _paint_name(painter, name, card)
    paint_bar(painter, bar, card.vitals.share_left)
    paint_state(painter, QRectF(bar.bottomLeft(), inner.bottomRight()), card)
    painter.restore()


def _paint_portrait(painter: QPainter, inner: QRectF, card: TurnOrderCard) -> QRectF:
    """Returns the room that is left. The words need most of it, so the portrait does not grow with the card."""
    frame = QRectF(
        inner.left() - 2, inner.center().y() - scaled(_PORTRAIT) / 2, inner.width(), scaled(_PORTRAIT)
    )
    rest = paint_portrait(painter, frame, card.portrait, scaled(6), faint=bool(card.out))
    return inner.adjusted(max(0, rest.left() - inner.left()), 0, 0, 0)


def inside_of(room: QRect) -> QRectF:
    """The part of a row's room that is written in."""
    return QRectF(room).adjusted(1 + scaled(12), 3, -1 - scaled(8), -4)


def paint_frame(
    painter: QPainter, room: QRect, side: str, acting: bool, targeted: bool, raised: bool
) -> None:
    """Paints a row's ground and outline, and the stripe of its side if it has one."""
    frame = QRectF(room).adjusted(1, 1, -1, -2)
    outline = rounded(frame, 6)
    if acting or raised:
        painter.fillPath(outline, colour("chosen" if acting else "raised"))
    if acting:
        painter.strokePath(outline, QPen(colour("accent"), 1.2))
    elif targeted:
        painter.strokePath(outline, QPen(colour("muted"), 1.2, Qt.PenStyle.DashLine))
    if side:
        stripe = QRectF(frame.left() + 2, frame.top() + 5, 3, frame.height() - 10)
        painter.fillPath(rounded(stripe, 1.5), colour(_SIDE_COLOURS.get(side, "shield")))


def paint_selected(painter: QPainter, frame: QRectF, radius: float) -> None:
    """Paints the mark of someone who is selected: a tint and a heavy outline."""
    tint = QColor(colour("text"))
    tint.setAlphaF(0.08)
    painter.fillPath(rounded(frame, radius), tint)
    painter.strokePath(rounded(frame, radius), QPen(colour("text"), 2))


def _paint_name(painter: QPainter, room: QRectF, card: TurnOrderCard) -> None:
    is_up = not card.out
    room = write_at(painter, room, card.rank, font(12), "muted", RIGHT)
    face = font(13, bold=True)
    ink = "text" if is_up else "muted"
    if card.acting or (card.has_acted and is_up):
        # Apart from the name, which may run from right to left.
        room = room.adjusted(write(painter, room, "▶\xa0" if card.acting else "✓\xa0", face, ink), 0, 0, 0)
    if card.key:
        keys = keys_for(card.key)
        # The name matters more than the word Alt. A bare "+2" would read as a bonus to initiative.
        fits = text_width(card.name, face) + text_width(keys, font(10)) + scaled(8) <= room.width()
        room = write_at(painter, room, keys if fits else f"[{card.key}]", font(10), "muted", RIGHT)
    write(painter, room, card.name, shrunk_to_fit(card.name, face, room.width()), ink, LEFT)


@cache
def keys_for(digit: str) -> str:
    return QKeySequence(f"Alt+{digit}").toString(QKeySequence.SequenceFormat.NativeText)


def paint_bar(painter: QPainter, bar: QRectF, share: float) -> None:
    if share < 1:
        painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
    left = QRectF(bar.left(), bar.top(), bar.width() * share, bar.height())
    painter.fillPath(rounded(left, bar.height() / 2), colour(health_fill(share)))


def paint_state(painter: QPainter, room: QRectF, card: TurnOrderCard) -> None:
    vitals = card.vitals
    room = write_at(painter, room, vitals.health, font(12), "muted", LEFT)
    if card.out:
        write_at(
            painter, room, card.out_in_words, font(12), "text" if vitals.state == "active" else "harm", RIGHT
        )
        return
    room = write_at(painter, room, ", ".join(vitals.alerts), font(12, bold=True), "warn", RIGHT)
    side = "" if card.side in _SIDE_COLOURS else card.side
    notes = list(filter(None, [side, *card.notes]))
    # The last manoeuvre matters least, and is left out where it would be cut.
    text = " · ".join(filter(None, [*notes, vitals.doing]))
    if text_width(text, shrunk_to_fit(text, font(12), room.width())) > room.width():
        text = " · ".join(notes)
    write_at(painter, room, text, shrunk_to_fit(text, font(12), room.width()), "muted", RIGHT)


def write_at(
    painter: QPainter, room: QRectF, text: str, face: QFont, ink: str, side: Qt.AlignmentFlag
) -> QRectF:
    """Writes at one side of the room, and returns the room that is left."""
    if not text:
        return room
    used = write(painter, room, text, face, ink, side) + scaled(8)
    return room.adjusted(used, 0, 0, 0) if side == LEFT else room.adjusted(0, 0, -used, 0)
