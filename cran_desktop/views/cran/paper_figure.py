"""The figure on a printed sheet, with boxes to tick beside each location."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from cran_desktop.exchange.interface.document import STATE_WORDS, BodyDiagram, Spot
from cran_desktop.exchange.interface.figure import Figure
from cran_desktop.views.cran.figure_drawing import SMALLEST_TEXT, Drawing
from cran_desktop.views.cran.figure_parts import Part
from cran_desktop.views.kit.theme import blend
from cran_desktop.views.shared.paper.ink import (
    PAPER,
    SMALL,
    Align,
    Strip,
    drawn,
    layered,
    stacked,
    stroke,
    text,
)
from cran_desktop.views.shared.paper.wounds import (
    LABEL,
    box_lines,
    boxes_width,
    listed_locations,
    spot_numbers,
)

MOST_SPOT_BOXES = 8
CALLOUT_WIDTH = 74
CALLOUT_GAP = 5
TALL_HEIGHT = 240
WIDE_HEIGHT = 175
CALLOUTS_ACROSS = 4
NAMES_SCALE = 0.72  # Points for a pixel of the labels' text.
ROWS_KEPT = 5  # So many rows of callouts stay on the page of the figure above them.
MOST_TALL_SHAPE = 0.6  # Width over height, of a figure that leaves room for callouts at its sides.
# For a blank sheet, by the last word of a location's name.
BLANK_BOXES = {"eye": 2, "hand": 4, "foot": 4}
USUAL_BLANK_BOXES = 7
_PALE = replace(
    PAPER, skin=blend(PAPER.skin, PAPER.card, 0.3).name(), armour=blend(PAPER.armour, PAPER.card, 0.2).name()
)


def _callout(spot: Spot, align: Align, width: float = CALLOUT_WIDTH) -> Strip:
    name = spot.location.capitalize()
    words = spot_numbers(spot)
    strips = [text(name, LABEL, width, align), text(words, SMALL, width, align)]
    count = BLANK_BOXES.get(spot.location.split()[-1], USUAL_BLANK_BOXES) if spot.hp is None else spot.hp
    if count > MOST_SPOT_BOXES:
        strips.append(text("left ______", LABEL, width, align).at(0, 4))
    elif count:
        indent = width - boxes_width(count) if align == "right" else 0
        rows = [
            *box_lines(count, spot.damage, width, False),
            *box_lines(count, spot.damage - count, width, True),
        ]
        strips += [row.at(indent) for row in rows]
    if spot.state in STATE_WORDS:
        words = STATE_WORDS[spot.state]
        strips.insert(2, text(words, replace(SMALL, ink=PAPER.harm, leading=7.5), width, align))
    return stacked(strips)


def figure_strips(diagram: BodyDiagram, width: float) -> list[Strip]:
    """The figure and a callout for each location: at its sides as far as there is room, and else under it."""
    figure = diagram.figure
    if figure is None:
        return listed_locations(diagram, width)
    parts = {one.location: Part(one.damage, one.hp or 0, one.dr or 0, one.state) for one in diagram.spots}
    spots = {one.location: one for one in diagram.spots}
    if figure.box[2] / figure.box[3] <= MOST_TALL_SHAPE:
        top = _with_callouts(figure, parts, spots, width)
        below = [one for one in diagram.spots if one.location not in figure.pins]
    else:
        top = _with_names(figure, parts, width)
        below = list(diagram.spots)
    rows = _in_rows(below, width)
    *strips, last = [stacked([top.at(0, 2), *rows[:ROWS_KEPT]]), *rows[ROWS_KEPT:]]
    if all(one.hp == 0 for one in diagram.spots):  # There are no boxes for the key to explain.
        return [*strips, last]
    return [*strips, stacked([last, text(diagram.key, SMALL, width, "centre").at(0, 4)])]


def _with_callouts(
    figure: Figure, parts: Mapping[str, Part], spots: Mapping[str, Spot], width: float
) -> Strip:
    """The figure between two columns of callouts, each as near to its location's height as those above allow."""
    drawing = Drawing(QRectF(0, 0, width, TALL_HEIGHT), figure, parts, 0)
    strips = [drawn(TALL_HEIGHT, lambda painter: drawing.paint(painter, _PALE))]
    free_from = {True: 0.0, False: 0.0}
    for location, point in sorted(drawing.points.items(), key=lambda pair: pair[1].y()):
        # What is in the middle goes to the side that has more room.
        is_central = abs(point.x() - width / 2) < 1
        on_left = free_from[True] <= free_from[False] if is_central else point.x() < width / 2
        callout = _callout(spots[location], "left" if on_left else "right")
        top = max(free_from[on_left], point.y() - callout.height / 2 - CALLOUT_GAP)
        free_from[on_left] = top + callout.height + CALLOUT_GAP
        reach = LABEL.width_of(location) + 5
        start = QPointF(reach if on_left else width - reach, top + 5)
        bend = QPointF(CALLOUT_WIDTH - 6 if on_left else width - CALLOUT_WIDTH + 6, start.y())
        end = drawing.edge_towards(location, bend)
        strips += [stroke(start, bend, PAPER.outline, 0.5), stroke(bend, end, PAPER.outline, 0.5)]
        strips.append(callout.at(0 if on_left else width - CALLOUT_WIDTH, top))
    return layered(*strips)


def _with_names(figure: Figure, parts: Mapping[str, Part], width: float) -> Strip:
    """The figure with each location's name, by which its callout is found below."""
    room = QRectF(0, 0, width / NAMES_SCALE, WIDE_HEIGHT / NAMES_SCALE)
    pinned = {location: part for location, part in parts.items() if location in figure.pins}
    drawing = Drawing(room, figure, pinned, SMALLEST_TEXT, numbers=False)

    def paint(painter: QPainter) -> None:
        painter.save()
        painter.scale(NAMES_SCALE, NAMES_SCALE)
        drawing.paint(painter, _PALE)
        painter.restore()

    return drawn(WIDE_HEIGHT, paint)


def _in_rows(spots: Sequence[Spot], width: float) -> list[Strip]:
    """Callouts in rows. Those of a left or right side start a row of their own, so that pairs stay side by side."""
    sided = [one for one in spots if one.location.startswith(("left ", "right "))]
    pitch = width / CALLOUTS_ACROSS
    rows = []
    for group in ([one for one in spots if one not in sided], sided):
        for first in range(0, len(group), CALLOUTS_ACROSS):
            row = enumerate(group[first : first + CALLOUTS_ACROSS])
            callouts = (_callout(one, "left", pitch - 2).at(at * pitch, CALLOUT_GAP) for at, one in row)
            rows.append(layered(*callouts))
    return rows
