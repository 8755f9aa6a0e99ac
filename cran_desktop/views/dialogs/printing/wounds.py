"""Boxes to tick: damage tracks, and the figure with each location's own."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from cran_desktop.exchange.printouts.document import BodyDiagram, Spot, Track
from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.views.cran.figure_drawing import STATE_WORDS, Drawing, Part
from cran_desktop.views.dialogs.printing.ink import (
    PAPER,
    SMALL,
    Align,
    Strip,
    TextStyle,
    box,
    drawn,
    layered,
    stacked,
    stroke,
    text,
)
from cran_desktop.views.kit.theme import blend

BOX = 7.6
PITCH = 9
GROUP = 5
GROUP_GAP = 2.5
MOST_TRACK_BOXES = 240
MOST_SPOT_BOXES = 8
STAGE_WIDTH = 67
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
_LABEL = TextStyle(7.5, 10, bold=True)
_PALE = replace(
    PAPER, skin=blend(PAPER.skin, PAPER.card, 0.3).name(), armour=blend(PAPER.armour, PAPER.card, 0.2).name()
)


def _span(count: int) -> float:
    return count * PITCH + (count - 1) // GROUP * GROUP_GAP - (PITCH - BOX)


def _boxes(count: int, ticked: int, width: float, shaded: bool) -> list[Strip]:
    """A strip for each line of them."""
    in_line = max(1, int((width + GROUP_GAP + PITCH - BOX) // (GROUP * PITCH + GROUP_GAP))) * GROUP
    in_line = count if _span(count) <= width else in_line
    strips = []
    for first in range(0, count, max(1, in_line)):
        marks = [Strip(PITCH + 0.6)]
        for index in range(min(in_line, count - first)):
            square = QRectF(_span(index + 1) - BOX, 1, BOX, BOX)
            marks.append(box(square, PAPER.muted, PAPER.track if shaded else PAPER.card, 1.2, 0.5))
            if first + index < ticked:
                inner = square.adjusted(1.2, 1.2, -1.2, -1.2)
                marks.append(stroke(inner.topLeft(), inner.bottomRight(), PAPER.harm, 1))
                marks.append(stroke(inner.topRight(), inner.bottomLeft(), PAPER.harm, 1))
        strips.append(layered(*marks))
    return strips


def track_strips(track: Track, width: float) -> list[Strip]:
    """Where there would be too many boxes, each stands for several points."""
    step = ceil(max(stage.at or 1 for stage in track.stages) / MOST_TRACK_BOXES)
    ticked = track.damage // step
    strips = []
    passed = 0
    labels = [f"{stage.label} at {'___' if stage.at is None else stage.at}" for stage in track.stages]
    style = _LABEL.fitted(max(labels, key=len), STAGE_WIDTH - 2, 5.5)
    for number, (stage, words) in enumerate(zip(track.stages, labels, strict=True), 1):
        count = track.blank if stage.at is None else max(0, ceil(stage.at / step) - passed)
        last = number > 1 and number == len(track.stages)
        boxes = stacked(_boxes(count, ticked - passed, width - STAGE_WIDTH, shaded=last))
        label = text(words, style, STAGE_WIDTH - 2)
        strips.append(layered(label, boxes.at(STAGE_WIDTH)).at(0, 2.5))
        passed += count
    if step > 1:
        strips.append(text(f"A box is {step} points. Damage so far: {track.damage}.", SMALL, width).at(0, 2))
    return [stacked(strips)]


def _callout(spot: Spot, align: Align) -> Strip:
    name = spot.location.capitalize()
    hp = "" if spot.hp == 0 else f"HP {'___' if spot.hp is None else spot.hp}"
    facts = [hp, f"DR {'___' if spot.dr is None else spot.dr}"]
    words = " · ".join(filter(None, facts))
    strips = [text(name, _LABEL, CALLOUT_WIDTH, align), text(words, SMALL, CALLOUT_WIDTH, align)]
    count = CALLOUTS[HUMAN.location(spot.location).part].blank_boxes if spot.hp is None else spot.hp
    if count > MOST_SPOT_BOXES:
        strips.append(text(f"damage {spot.damage or '______'}", _LABEL, CALLOUT_WIDTH, align).at(0, 4))
    elif count:
        indent = CALLOUT_WIDTH - _span(count) if align == "right" else 0
        rows = [*_boxes(count, spot.damage, 99, False), *_boxes(count, spot.damage - count, 99, True)]
        strips += [row.at(indent) for row in rows]
    if spot.state in STATE_WORDS:
        words = STATE_WORDS[spot.state]
        strips.insert(2, text(words, replace(SMALL, ink=PAPER.harm, leading=7.5), CALLOUT_WIDTH, align))
    return stacked(strips)


def figure_strips(figure: BodyDiagram, width: float) -> list[Strip]:
    """Seen from the front, so the right side is on the reader's left."""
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
        reach = _LABEL.width_of(spot.location) + 5
        start = QPointF(reach if on_left else width - reach, top + 5)
        end = QPointF(shape.center().x(), shape.top() + depth * shape.height())
        bend = QPointF(end.x() + (-1 if on_left else 1) * (8 + abs(end.y() - start.y())), start.y())
        strips += [stroke(start, bend, PAPER.outline, 0.5), stroke(bend, end, PAPER.outline, 0.5)]
        callout = _callout(spot, "left" if on_left else "right")
        strips.append(callout.at(0 if on_left else width - CALLOUT_WIDTH, top))
    return [stacked([layered(*strips).at(0, 2), text(figure.key, SMALL, width, "centre")])]
