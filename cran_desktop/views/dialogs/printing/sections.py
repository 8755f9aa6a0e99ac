"""The head of a document, and each kind of section, as strips."""

import base64
import re
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from cran_desktop.exchange.interface.document import (
    BodyDiagram,
    Document,
    Prose,
    Section,
    Table,
    Tile,
    Tiles,
    Track,
)
from cran_desktop.exchange.notes import NoteLine
from cran_desktop.views.dialogs.printing.tables import table_strips
from cran_desktop.views.shared.paper.ink import (
    BODY,
    PAPER,
    SMALL,
    STRONG,
    Strip,
    TextStyle,
    box,
    drawn,
    kept,
    layered,
    lines,
    rule,
    stacked,
    stroke,
    styled_lines,
    text,
)
from cran_desktop.views.shared.paper.wounds import listed_locations, track_strips
from cran_desktop.views.systems import views_of

PORTRAIT = 68
PORTRAIT_PIXELS = 512
TILE_GAP = 4
BRAND_WIDTH = 80
NOTE_INDENT = 10
_TITLE = TextStyle(23, 27, bold=True)
_KICKER = TextStyle(8.5, 11, PAPER.accent, bold=True)
_BRAND = replace(_KICKER, ink=PAPER.muted)
_HEADING = TextStyle(9.5, 13, PAPER.accent, bold=True)
_NUMBER = TextStyle(17, 20, bold=True)
_NOTE_HEADINGS = {1: TextStyle(11, 14, bold=True), 2: TextStyle(9.5, 12.5, bold=True)}
_TERMS = TextStyle(5.8, 7, PAPER.muted)


def masthead(document: Document, width: float) -> Strip:
    """The head of a document's first page: portrait, campaign, title and subtitle."""
    indent = PORTRAIT + 12 if document.framed else 0
    room = width - indent
    brand = text(document.brand, _BRAND, BRAND_WIDTH, "right").at(room - BRAND_WIDTH)
    strips = [
        layered(text(document.kicker, _KICKER, room - BRAND_WIDTH), brand),
        rule(room, PAPER.accent, 1.6).at(0, 2),
        Strip(3),
    ]
    if document.title:
        style = _TITLE.fitted(document.title, room, 13)
        strips.append(text(document.title, replace(style, leading=style.size + 4), room))
    else:
        for prompt in ("Name", "Description"):
            strips += [text(prompt, SMALL, room).at(0, 15), rule(room, PAPER.outline).at(0, 1)]
    if document.subtitle:
        strips.append(text(document.subtitle, replace(BODY, ink=PAPER.muted), room))
    words = stacked(strips)
    if not document.framed:
        return words
    return layered(_portrait(document), words.at(indent))


def _portrait(document: Document) -> Strip:
    """With no picture, the frame holds an initial pale enough to draw over."""
    frame = QRectF(0, 0, PORTRAIT, PORTRAIT)
    edge = box(frame, PAPER.accent, radius=7, weight=1)
    image = QImage.fromData(base64.b64decode(document.portrait.image if document.portrait else ""))
    if image.isNull():
        initial = next((letter for letter in document.title if letter.isalpha()), "").upper()
        return layered(edge, text(initial, TextStyle(36, 62, PAPER.border, bold=True), PORTRAIT, "centre"))
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    square = square.scaledToWidth(min(side, PORTRAIT_PIXELS), Qt.TransformationMode.SmoothTransformation)

    def paint(painter: QPainter) -> None:
        corners = QPainterPath()
        corners.addRoundedRect(frame, 7, 7)
        painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
        painter.drawImage(frame, square)

    return layered(drawn(PORTRAIT, paint), edge)


def heading(section: Section, width: float, continued: bool = False) -> Strip:
    """A section's title with its aside and rule, or nothing if it has none."""
    if isinstance(section, Tiles) or not section.title:
        return Strip(0)
    title = f"{section.title}, continued" if continued else section.title
    aside = section.aside if isinstance(section, Table | Track) else ""
    taken = min(width - 40, _HEADING.width_of(title) + 8)
    small = replace(SMALL.fitted(aside, width - taken, 5.5), leading=_HEADING.leading)
    words = layered(text(title, _HEADING, taken), text(aside, small, width - taken, "right").at(taken))
    return stacked([words, rule(width, PAPER.accent, 0.9), Strip(2.5)])


def strips_of(section: Section, width: float) -> list[Strip]:
    """A section's content, as strips between which a page may end."""
    match section:
        case Tiles():
            return [_tiles(section, width)]
        case Table():
            return table_strips(section, width)
        case Prose():
            return _prose(section, width)
        case Track():
            return track_strips(section, width)
        case BodyDiagram():
            draw = views_of(section.system).paper_figure or listed_locations
            return draw(section, width)


def _tile(tile: Tile, width: float) -> Strip:
    room = width - 4
    label = TextStyle(7.2, 9, PAPER.muted, bold=True).fitted(tile.label, room, 5.5)
    words = [
        text(tile.label, label, room, "centre"),
        text(tile.value, _NUMBER.fitted(tile.value, room, 7), room, "centre"),
        *(text(line, _TERMS.fitted(line, room, 5), room, "centre") for line in _by_term(tile.note, room)),
    ]
    return stacked(words).at(2, 3.5)


def _by_term(note: str, width: float) -> list[str]:
    """Lines that break after commas, so that a number stays with its label."""
    first, *others = re.split("(?<=,) ", note)
    found = [first]
    for term in others:
        longer = f"{found[-1]} {term}"
        if _TERMS.width_of(longer) < width:
            found[-1] = longer
        else:
            found.append(term)
    return found


def _tiles(tiles: Tiles, width: float) -> Strip:
    pitch = (width + TILE_GAP) / len(tiles.tiles)
    contents = [_tile(tile, pitch - TILE_GAP) for tile in tiles.tiles]
    frame = QRectF(0, 0, pitch - TILE_GAP, max(one.height for one in contents) + 3.5)
    ground = (
        box(frame, PAPER.accent, PAPER.raised, 5, 0.9) if tiles.strong else box(frame, PAPER.outline, "", 5)
    )
    return layered(*(layered(ground, one).at(index * pitch) for index, one in enumerate(contents)))


def _prose(prose: Prose, width: float) -> list[Strip]:
    strips = []
    for paragraph in prose.paragraphs:
        first, *others = kept(lines(paragraph.text, BODY, width, lead=paragraph.lead), 2)
        is_empty = not (paragraph.lead + paragraph.text).strip()
        strips += [Strip(0, gap=4)] if is_empty else [replace(first, gap=2), *others]
    return strips + [strip for line in prose.note for strip in _note_line(line, width)]


def _note_line(line: NoteLine, width: float) -> list[Strip]:
    if line.is_rule:
        return [stacked([Strip(4), rule(width, PAPER.outline), Strip(3)])]
    if line.is_blank:
        return [Strip(0, gap=4)]
    style = _NOTE_HEADINGS.get(line.heading, STRONG) if line.heading else BODY
    left = NOTE_INDENT * (line.quoted + line.indent)
    hang = max(NOTE_INDENT, style.width_of(line.marker) + 3) if line.marker else 0
    strips = [one.at(left + hang) for one in styled_lines(line.runs, style, width - left - hang)]
    if line.marker:
        strips[0] = layered(text(line.marker, style, hang).at(left), strips[0])
    if line.quoted:
        bar = stroke(QPointF(2, -1), QPointF(2, style.leading + 1), PAPER.accent, 1.4)
        strips = [layered(replace(bar, height=0), one) for one in strips]
    first, *others = [replace(one, keep=True) for one in strips] if line.heading else kept(strips, 2)
    return [replace(first, gap=5 if line.heading else 2), *others]
