"""The figure on a printed sheet, with boxes to tick beside each location."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from cran_desktop.exchange.interface.document import BodyDiagram, Spot
from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.views.cran.figure_drawing import STATE_WORDS, Drawing, Part
from cran_desktop.views.kit.theme import blend
from cran_desktop.views.shared.paper.ink import (
    PAPER,
    SMALL,
    Align,
    Strip,
    box,
    drawn,
    layered,
    stacked,
    stroke,
    text,
)
from cran_desktop.views.shared.paper.wounds import LABEL, box_lines, boxes_width, spot_numbers

MOST_SPOT_BOXES = 8
CALLOUT_WIDTH = 74
FIGURE_HEIGHT = 246


class _Callout(NamedTuple):
    top: float
    depth: float  # How far down the part's shape its line ends, from 0 to 1.
    blank_boxes: int


CALLOUTS = {
    "eye": _Callout(14, 0.5, 2),
    "arm": _Callout(58, 0.28, 7),
    "hand": _Callout(112, 0.5, 4),
    "leg": _Callout(164, 0.5, 7),
    "foot": _Callout(212, 0.6, 4),
}
_PALE = replace(
    PAPER, skin=blend(PAPER.skin, PAPER.card, 0.3).name(), armour=blend(PAPER.armour, PAPER.card, 0.2).name()
)


def _callout(spot: Spot, align: Align) -> Strip:
    name = spot.location.capitalize()
    words = spot_numbers(spot)
    strips = [text(name, LABEL, CALLOUT_WIDTH, align), text(words, SMALL, CALLOUT_WIDTH, align)]
    count = CALLOUTS[HUMAN.location(spot.location).part].blank_boxes if spot.hp is None else spot.hp
    if count > MOST_SPOT_BOXES:
        strips.append(text(f"damage {spot.damage or '______'}", LABEL, CALLOUT_WIDTH, align).at(0, 4))
    elif count:
        indent = CALLOUT_WIDTH - boxes_width(count) if align == "right" else 0
        rows = [*box_lines(count, spot.damage, 99, False), *box_lines(count, spot.damage - count, 99, True)]
        strips += [row.at(indent) for row in rows]
    if spot.state in STATE_WORDS:
        words = STATE_WORDS[spot.state]
        strips.insert(2, text(words, replace(SMALL, ink=PAPER.harm, leading=7.5), CALLOUT_WIDTH, align))
    return stacked(strips)


def figure_strips(figure: BodyDiagram, width: float) -> list[Strip]:
    """The figure and its callouts. It is seen from the front, so the right side is on the reader's left."""
    parts = {one.location: Part(one.damage, one.hp or 0, one.dr or 0, one.state) for one in figure.spots}
    drawing = Drawing(QRectF(0, 22, width, FIGURE_HEIGHT - 22), parts, 0)
    strips = [drawn(FIGURE_HEIGHT + 8, lambda painter: drawing.paint(painter, _PALE))]
    for spot in figure.spots:
        shape = drawing.shapes[spot.location].boundingRect()
        if spot.hp == 0:
            top = 1 if spot.location == "head" else shape.center().y() - 16
            strips.append(box(QRectF(width / 2 - 15, top - 1, 30, 21), fill=PAPER.card, radius=3))
            strips.append(_callout(spot, "centre").at((width - CALLOUT_WIDTH) / 2, top))
            continue
        top, depth, _ = CALLOUTS[HUMAN.location(spot.location).part]
        on_left = spot.location.startswith("right")
        reach = LABEL.width_of(spot.location) + 5
        start = QPointF(reach if on_left else width - reach, top + 5)
        end = QPointF(shape.center().x(), shape.top() + depth * shape.height())
        bend = QPointF(end.x() + (-1 if on_left else 1) * (8 + abs(end.y() - start.y())), start.y())
        strips += [stroke(start, bend, PAPER.outline, 0.5), stroke(bend, end, PAPER.outline, 0.5)]
        callout = _callout(spot, "left" if on_left else "right")
        strips.append(callout.at(0 if on_left else width - CALLOUT_WIDTH, top))
    return [stacked([layered(*strips).at(0, 2), text(figure.key, SMALL, width, "centre")])]
