"""A sheet as one web page for a phone. It has no scripts and loads nothing.

The page is built as a tree, so whatever users wrote is only ever text.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.interface.document import (
    STATE_WORDS,
    BodyDiagram,
    Document,
    Field,
    Prose,
    Section,
    Table,
    TableRow,
    Tiles,
    Track,
    sections_of,
)
from cran_desktop.exchange.interface.sections import joined
from cran_desktop.exchange.printouts.figure_svg import figure_svg, tone_of
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.runtime.paths import RESOURCES

SUFFIX = ".html"
MOST_NUMBER_COLUMNS = 3
LONGEST_BESIDE_A_NAME = 12
_LOAD_NOTHING = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PNG_IN_BASE_64 = "iVBOR"
# By topic, as they are needed at the table. Sections of one topic keep the order that they have on paper.
_ORDER = ("attacks", "numbers", "chances", "damage", "health", "", "reference")


def phone_page(campaign: Campaign, sheet: Sheet, portrait: Portrait | None = None) -> str:
    """The page of a sheet. It is made to be sent, so even a foe's shows only what players may know."""
    document = character_sheet(campaign, sheet, portrait, for_players=True)
    page = Element("html", lang="en")
    head = _add(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy"}, content=_LOAD_NOTHING)
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", name="format-detection", content="telephone=no")
    _add(head, "title", document.title)
    _add(head, "style", (RESOURCES / "phone.css").read_text(encoding="utf-8"))
    body = _add(page, "body")
    _add_masthead(body, document)
    contents = _add(body, "nav")
    main = _add(body, "main")
    for number, section in enumerate(_in_order(document), 1):
        SubElement(contents, "a", href=f"#part-{number}").text = section.title
        _add_section(SubElement(main, "section", id=f"part-{number}"), section)
    _add(body, "footer", document.credit)
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"


def write_phone_page(path: Path, campaign: Campaign, sheet: Sheet, portrait: Portrait | None) -> None:
    write_atomically(path, phone_page(campaign, sheet, portrait).encode())


def _add(parent: Element, tag: str, text: str = "", kind: str = "") -> Element:
    child = SubElement(parent, tag, {"class": kind} if kind else {})
    child.text = text
    return child


def _add_written(parent: Element, tag: str, text: str, kind: str = "") -> None:
    """Adds text that a user may have written, in whichever direction its script runs. No text adds nothing."""
    if text:
        _add(parent, tag, text, kind).set("dir", "auto")


def _add_masthead(body: Element, document: Document) -> None:
    header = _add(body, "header")
    if portrait := document.portrait:
        kind = "png" if portrait.image.startswith(_PNG_IN_BASE_64) else "jpeg"
        SubElement(header, "img", src=f"data:image/{kind};base64,{portrait.image}", alt="")
    _add_written(header, "p", document.kicker, "kicker")
    _add_written(header, "h1", document.title)
    _add_written(header, "p", document.subtitle, "small")


def _in_order(document: Document) -> list[Section]:
    """The sections that have something in them. Chances that are there only for completeness go last."""
    sections: list[Section] = []
    last: list[Section] = []
    for section in (section for block in document.blocks for section in sections_of(block)):
        if isinstance(section, Table) and section.topic == "chances":
            faint = [row for row in section.rows if row.faint]
            last.append(replace(section, title=f"{section.title}: the rest", rows=faint))
            sections.append(replace(section, rows=[row for row in section.rows if not row.faint]))
        else:
            sections.append(section)
    sections.sort(key=lambda section: _ORDER.index(_topic(section)))
    return [section for section in (*sections, *last) if not _is_empty(section)]


def _topic(section: Section) -> str:
    match section:
        case Table():
            return section.topic
        case Tiles():
            return "numbers"
        case Track():
            return "damage"
        case BodyDiagram():
            return "health"
    return ""


def _is_empty(section: Section) -> bool:
    if isinstance(section, Table):
        # An aside that differs on a blank sheet is the character's own, such as money with no gear.
        return not section.rows and not (section.aside and section.blank_aside)
    return isinstance(section, Prose) and not section.paragraphs


def _add_section(parent: Element, section: Section) -> None:
    _add_written(parent, "h2", section.title)
    if isinstance(section, Table | Track):
        _add_written(parent, "p", section.aside, "small")
    match section:
        case Tiles():
            _add_tiles(parent, section)
        case Table():
            _add_table(parent, section.fields, section.rows)
        case Prose():
            for paragraph in section.paragraphs:
                _add_written(parent, "p", joined(paragraph.lead, paragraph.text, by=" "), "prose")
        case Track():
            _add_track(parent, section)
        case BodyDiagram():
            _add_body(parent, section)


def _add_tiles(parent: Element, section: Tiles) -> None:
    tiles = _add(parent, "dl", kind="tiles")
    for tile in section.tiles:
        box = _add(tiles, "div")
        _add_written(box, "dt", tile.label)
        _add(box, "dd", tile.value, "number")
        _add_written(box, "dd", tile.note, "small")


def _add_table(parent: Element, fields: Sequence[Field], rows: Sequence[TableRow]) -> None:
    """A phone has room for a name and a few numbers side by side. A row's other cells go under them."""
    if not rows:
        return
    name = next((at for at, field in enumerate(fields) if field.kind == "name"), 0)
    numbers = [at for at, field in enumerate(fields) if field.kind in ("number", "level") and at != name]
    numbers = numbers[:MOST_NUMBER_COLUMNS]
    others = [at for at in range(len(fields)) if at != name and at not in numbers]
    table = _add(parent, "table")
    if numbers:
        headings = _add(_add(table, "thead"), "tr")
        for at in (name, *numbers):
            _add(headings, "th", fields[at].heading).set("scope", "col")
    for row in rows:
        group = _add(table, "tbody", kind="faint" if row.faint else "")
        line = _add(group, "tr")
        title = _add(line, "th", row.cells[name])
        title.set("scope", "row")
        for at in numbers:
            _add(line, "td", row.cells[at], "number")
        facts = [(fields[at].heading, row.cells[at]) for at in others if row.cells[at]]
        if len(others) == 1 and facts and len(facts[0][1]) <= LONGEST_BESIDE_A_NAME:
            _add(title, "span", f" {facts.pop()[1]}", "small")
        if facts or row.note:
            _add_facts(SubElement(_add(group, "tr"), "td", colspan=str(1 + len(numbers))), facts, row.note)


def _add_facts(cell: Element, facts: Sequence[tuple[str, str]], note: str) -> None:
    """Cells after their headings. One whose heading is a phrase explains a number, and joins the small print."""
    for heading, text in facts:
        if " " not in heading:
            _add(_add(cell, "span", kind="fact"), "i", f"{heading} ").tail = f"{text} "
    _add_written(cell, "p", joined(*(text for heading, text in facts if " " in heading), note), "small")


def _add_track(parent: Element, track: Track) -> None:
    stages = [(stage.label, stage.at) for stage in track.stages if stage.at is not None]
    most = max(1, *(at for _, at in stages))
    _add(parent, "p", f"{track.damage} taken", "number")
    bar = _add(parent, "div", kind="bar")
    _add(bar, "b").set("style", f"width:{min(1, track.damage / most):.1%}")
    for _, at in stages:
        if at < most:
            _add(bar, "i").set("style", f"left:{at / most:.1%}")
    _add(parent, "p", joined(*(f"{label} at\N{NO-BREAK SPACE}{at}" for label, at in stages)))


def _add_body(parent: Element, diagram: BodyDiagram) -> None:
    """The figure, and every location in a table, those that are hurt first."""
    if diagram.figure:
        parent.append(figure_svg(diagram.figure, diagram.spots))
    table = _add(parent, "table", kind="locations")
    headings = _add(_add(table, "thead"), "tr")
    for heading in ("Location", "Damage", "HP", "DR"):
        _add(headings, "th", heading).set("scope", "col")
    for spot in sorted(diagram.spots, key=lambda spot: tone_of(spot) in ("skin", "armour")):
        line = _add(_add(table, "tbody"), "tr")
        name = SubElement(line, "th", scope="row")
        _add(name, "span", kind=f"swatch {tone_of(spot)}").tail = spot.location.capitalize()
        _add_written(name, "p", STATE_WORDS.get(spot.state, ""), "out")
        for number in (spot.damage, spot.hp, spot.dr):
            _add(line, "td", str(number or "–"), "number" if number else "none")
