"""A table as strips."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from PySide6.QtCore import QRectF

from cran_desktop.exchange.interface.document import Field, Table, TableRow
from cran_desktop.views.shared.paper.ink import (
    BODY,
    PAPER,
    SMALL,
    STRONG,
    Align,
    Strip,
    box,
    kept,
    layered,
    lines,
    rule,
    stacked,
    text,
)

PADDING = 1.6
GUTTER = 4
PENCIL_HEIGHT = 16.5
PIPS = 10
LEVEL_WIDTH = 14
# Only a row of more than twice as many lines, which is an essay, may run on to another page.
UNBROKEN_LINES = 12
_HEADING = replace(SMALL, size=6.8)

Place = tuple[Field, float, float]


def table_strips(table: Table, width: float) -> list[Strip]:
    """A strip for each line of the table's rows, each with the header to repeat at the top of a column."""
    places = _places(table.fields, width)
    headings = (
        text(field.heading, _HEADING.fitted(field.heading, room - 2, 5.5), room, _align(field)).at(left)
        for field, left, room in places
    )
    header = stacked([layered(*headings), rule(width, PAPER.outline).at(0, 1)])
    strips = [strip for row in table.rows for strip in _row(row, places, width)]
    strips += [replace(_spare_row(places, width), spare=bool(table.rows))] * table.spare
    return [replace(strip, header=header) for strip in strips]


def _places(fields: Sequence[Field], width: float) -> list[Place]:
    """Each field with its left edge and width. Words stand back from a number before them."""
    unit = width / sum(field.share for field in fields)
    places = []
    left = 0.0
    before = ""
    for field in fields:
        indent = GUTTER * 2 if before == "number" and field.kind != "number" else 0
        places.append((field, left + indent, field.share * unit - indent))
        left = left + field.share * unit
        before = field.kind
    return places


def _align(field: Field) -> Align:
    return "centre" if field.kind == "number" else "left"


def _row(row: TableRow, places: Sequence[Place], width: float) -> list[Strip]:
    cells = [
        [line.at(left) for line in _cell(cell, field, room, row.faint)]
        for cell, (field, left, room) in zip(row.cells, places, strict=True)
    ]
    strips = [layered(*level) for level in zip_longest(*cells, fillvalue=Strip(0))]
    if row.small_print:
        strips += lines(row.small_print, SMALL, width)
    strips[0] = strips[0].at(0, PADDING)
    strips[-1] = stacked([strips[-1], rule(width).at(0, PADDING)])
    return kept(strips, UNBROKEN_LINES)


def _cell(cell: str, field: Field, room: float, faint: bool) -> list[Strip]:
    if field.kind == "level":
        return [layered(text(cell, STRONG, LEVEL_WIDTH), _pips(int(cell or 0), room))]
    style = BODY if field.kind == "text" else STRONG
    if faint:
        style = replace(BODY, ink=PAPER.muted)
    if field.kind == "number":
        return lines(cell, style.fitted(cell, room, 6), room, "centre")
    style = replace(style, size=8) if field.kind == "text" else style
    return lines(cell, style.fitted(max(cell.split(" "), key=len), room - GUTTER, 7), room - GUTTER)


def _pips(level: int, room: float) -> Strip:
    pitch = min(6.4, (room - LEVEL_WIDTH) / PIPS)
    dots = []
    for index in range(PIPS):
        dot = QRectF(LEVEL_WIDTH + index * pitch, 3.4, pitch - 1.6, pitch - 1.6)
        edge, fill = (PAPER.accent, PAPER.accent) if index < level else (PAPER.outline, "")
        dots.append(box(dot, edge, fill, pitch, 0.5))
    return layered(*dots)


def _spare_row(places: Sequence[Place], width: float) -> Strip:
    """A gap in the line shows where each column begins."""
    pips = (_pips(0, room).at(left, 3) for field, left, room in places if field.kind == "level")
    dashes = (
        rule(room if left + room > width - 1 else room - GUTTER, PAPER.outline).at(left, PENCIL_HEIGHT)
        for _, left, room in places
    )
    return layered(*pips, *dashes)
