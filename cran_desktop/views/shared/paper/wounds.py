"""Boxes to tick: damage tracks, and what a diagram of hit locations is made from."""

from math import ceil

from PySide6.QtCore import QRectF

from cran_desktop.exchange.interface.document import BodyDiagram, Spot, Track
from cran_desktop.rules.interface.health import left_of
from cran_desktop.views.shared.paper.ink import (
    BODY,
    PAPER,
    SMALL,
    Strip,
    TextStyle,
    box,
    layered,
    lines,
    stacked,
    stroke,
    text,
)

BOX = 7.6
PITCH = 9
GROUP = 5
GROUP_GAP = 2.5
MOST_TRACK_BOXES = 240
STAGE_WIDTH = 67
LABEL = TextStyle(7.5, 10, bold=True)


def boxes_width(count: int) -> float:
    """How wide a line of so many boxes is."""
    return count * PITCH + (count - 1) // GROUP * GROUP_GAP - (PITCH - BOX)


def box_lines(count: int, ticked: int, width: float, shaded: bool) -> list[Strip]:
    """Boxes to tick, as a strip for each line of them."""
    in_line = max(1, int((width + GROUP_GAP + PITCH - BOX) // (GROUP * PITCH + GROUP_GAP))) * GROUP
    in_line = count if boxes_width(count) <= width else in_line
    strips = []
    for first in range(0, count, max(1, in_line)):
        marks = [Strip(PITCH + 0.6)]
        for index in range(min(in_line, count - first)):
            square = QRectF(boxes_width(index + 1) - BOX, 1, BOX, BOX)
            marks.append(box(square, PAPER.muted, PAPER.track if shaded else PAPER.card, 1.2, 0.5))
            if first + index < ticked:
                inner = square.adjusted(1.2, 1.2, -1.2, -1.2)
                marks.append(stroke(inner.topLeft(), inner.bottomRight(), PAPER.harm, 1))
                marks.append(stroke(inner.topRight(), inner.bottomLeft(), PAPER.harm, 1))
        strips.append(layered(*marks))
    return strips


def track_strips(track: Track, width: float) -> list[Strip]:
    """A damage track. Where there would be too many boxes, each stands for several points."""
    step = ceil(max(stage.at or 1 for stage in track.stages) / MOST_TRACK_BOXES)
    ticked = track.damage // step
    strips = [text(track.health, LABEL, width)] if track.damage else []
    passed = 0
    labels = [track.label_of(stage) for stage in track.stages]
    style = LABEL.fitted(max(labels, key=len), STAGE_WIDTH - 2, 5.5)
    for number, (stage, words) in enumerate(zip(track.stages, labels, strict=True), 1):
        count = track.blank if stage.at is None else max(0, ceil(stage.at / step) - passed)
        last = number > 1 and number == len(track.stages)
        boxes = stacked(box_lines(count, ticked - passed, width - STAGE_WIDTH, shaded=last))
        label = text(words, style, STAGE_WIDTH - 2)
        strips.append(layered(label, boxes.at(STAGE_WIDTH)).at(0, 2.5))
        passed += count
    if step > 1:
        strips.append(text(f"A box is {step} points.", SMALL, width).at(0, 2))
    return [stacked(strips)]


def listed_locations(figure: BodyDiagram, width: float) -> list[Strip]:
    """A diagram as a line for each location, for a system that draws no figure."""
    strips = []
    for spot in figure.spots:
        facts = f"{spot_numbers(spot)} · left ______"
        strips += lines(facts, BODY, width, lead=spot.location.capitalize())
    return [*strips, *lines(figure.key, SMALL, width)]


def spot_numbers(spot: Spot) -> str:
    """A location's own HP, if it has any, and its armour, with blanks for what is to be filled in."""
    armour = f"DR {'___' if spot.dr is None else spot.dr}"
    if spot.hp == 0:
        return armour
    return f"HP {'___' if spot.hp is None else left_of(spot.damage, spot.hp)} · {armour}"
