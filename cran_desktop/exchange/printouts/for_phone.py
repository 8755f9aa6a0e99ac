"""A sheet as one web page for a phone. It has no scripts and loads nothing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.interface.document import (
    STATE_WORDS,
    BodyDiagram,
    Document,
    Prose,
    Section,
    Table,
    Tiles,
    Topic,
    Track,
    sections_of,
)
from cran_desktop.exchange.printouts.figure_svg import is_hurt
from cran_desktop.exchange.printouts.html_tree import add, add_written
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.exchange.printouts.phone_sections import add_health_bar, add_section
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.runtime.paths import RESOURCES

SUFFIX = ".html"
_LOAD_NOTHING = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PNG_IN_BASE_64 = "iVBOR"
# By topic, as they are needed at the table. Sections of one topic keep the order that they have on paper.
_ORDER = (
    *("attacks", "numbers", "chances", "wounds", "conditions", "spells", "gear", "", "notes"),
    *("other-chances", "other-spells"),
)
# The topics that have a tab, each with its icon as SVG path data in a square of 24.
_TABS = {
    "attacks": "M10.5 16.5l9-8.5.5-4-4 .5-8.5 9M5.5 11.5l7 7M9 15l-5 5",
    "chances": "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5h.2M12 12h.2M15.5 15.5h.2",
    "wounds": "M12 3c3 4 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7 12 3z",
    "spells": "M11 5q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8M19 3v4M17 5h4",
    "gear": "M9 8 7.5 4h9L15 8c8 6 6 12-3 12S1 14 9 8h6",
    "notes": "M5.5 3.5h9l4 4v13h-13zM9 11h6M9 15h6",
}


def phone_page(
    campaign: Campaign, sheet: Sheet, portrait: Portrait | None = None, companions: Sequence[Sheet] = ()
) -> str:
    """The page of a sheet. It is made to be sent, so even a foe's shows only what players may know."""
    document = character_sheet(campaign, sheet, portrait, for_players=True)
    loads = [table for one in companions for table in _load_of(campaign, one)]
    return page_of(replace(document, blocks=[*document.blocks, *loads]))


def page_of(document: Document) -> str:
    """Any document as such a page."""
    sections = _in_order(document)
    page = Element("html", lang="en")
    head = add(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy"}, content=_LOAD_NOTHING)
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", name="format-detection", content="telephone=no")
    add(head, "title", document.title)
    add(head, "style", (RESOURCES / "phone.css").read_text(encoding="utf-8"))
    body = add(page, "body")
    _add_masthead(body, document, sections)
    main = add(body, "main")
    add(body, "footer", document.credit)
    tabs = Element("nav")
    _add_cards(main, tabs, sections)
    if len(tabs) > 1:
        body.append(tabs)
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"


def write_phone_page(
    path: Path, campaign: Campaign, sheet: Sheet, portrait: Portrait | None, companions: Sequence[Sheet] = ()
) -> None:
    write_atomically(path, phone_page(campaign, sheet, portrait, companions).encode())


def _load_of(campaign: Campaign, companion: Sheet) -> list[Table]:
    """What a companion carries, under its name."""
    blocks = character_sheet(campaign, companion, for_players=True).blocks
    tables = (one for block in blocks for one in sections_of(block) if isinstance(one, Table))
    return [replace(one, title=f"With {companion.name}") for one in tables if one.topic == "gear"]


def _add_cards(main: Element, tabs: Element, sections: Sequence[Section]) -> None:
    """A card for each section. The first of a topic is reached by a tab, or from the card that it continues."""
    last_of: dict[str, Element] = {}
    for section in sections:
        topic = _topic(section)
        card = add(main, "section", kind=topic)
        add_section(card, section)
        if topic and topic not in last_of:
            card.set("id", topic)
            if topic in _TABS:
                _add_tab(tabs, topic)
            elif (continued := last_of.get(topic.removeprefix("other-"))) is not None:
                add(continued, "a", f"{section.title} ↓", "onward").set("href", f"#{topic}")
        last_of[topic] = card


def _add_tab(tabs: Element, topic: str) -> None:
    link = SubElement(tabs, "a", href=f"#{topic}")
    icon = SubElement(link, "svg", {"aria-hidden": "true"}, viewBox="0 0 24 24", width="24", height="24")
    SubElement(icon, "path", d=_TABS[topic])
    icon.tail = topic.capitalize()


def _add_masthead(body: Element, document: Document, sections: Sequence[Section]) -> None:
    header = add(body, "header")
    if portrait := document.portrait:
        kind = "png" if portrait.image.startswith(_PNG_IN_BASE_64) else "jpeg"
        SubElement(header, "img", src=f"data:image/{kind};base64,{portrait.image}", alt="")
    add_written(header, "p", document.kicker, "kicker")
    add_written(header, "h1", document.title)
    add_written(header, "p", document.subtitle, "small")
    if track := next((one for one in sections if isinstance(one, Track)), None):
        link = SubElement(header, "a", href="#wounds")
        troubles = [trouble for section in sections for trouble in _troubles(section)]
        for trouble in troubles:
            add(link, "span", trouble, "chip").tail = " "
        if not troubles:
            add(link, "span", "No wounds", "chip good")
        if track.damage:
            add_health_bar(link, track)


def _troubles(section: Section) -> list[str]:
    """What a section says is wrong with the character, in a few words each."""
    match section:
        case Track() if section.damage:
            return [section.health]
        case BodyDiagram():
            hurt = filter(is_hurt, section.spots)
            return [f"{one.location.capitalize()} {STATE_WORDS.get(one.state, 'hurt')}" for one in hurt]
        case Table(topic="conditions"):
            return [row.cells[0] for row in section.rows]
    return []


def _in_order(document: Document) -> list[Section]:
    """The sections that have something in them. Chances and spells that are there only for completeness go last."""
    sections: list[Section] = []
    for section in (section for block in document.blocks for section in sections_of(block)):
        if isinstance(section, Table) and section.topic in ("chances", "spells"):
            faint = [row for row in section.rows if row.faint]
            sections.append(replace(section, rows=[row for row in section.rows if not row.faint]))
            rest: Topic = "other-chances" if section.topic == "chances" else "other-spells"
            sections.append(replace(section, title=f"Other {section.title.lower()}", rows=faint, topic=rest))
        else:
            sections.append(section)
    # The damage that decides life and death comes before that of limbs.
    sections.sort(key=lambda section: (_ORDER.index(_topic(section)), not isinstance(section, Track)))
    return [section for section in sections if not _is_empty(section)]


def _topic(section: Section) -> str:
    match section:
        case Table():
            return section.topic
        case Tiles():
            return "numbers"
        case Track() | BodyDiagram():
            return "wounds"
        case Prose():
            return "notes"


def _is_empty(section: Section) -> bool:
    if isinstance(section, Table):
        # An aside that differs on a blank sheet is the character's own, such as money with no gear.
        return not section.rows and not (section.aside and section.blank_aside)
    return isinstance(section, Prose) and section.is_empty
