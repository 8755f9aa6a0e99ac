"""Each kind of section of a document, laid out for a screen as narrow as a phone's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from cran_desktop.exchange.interface.document import (
    STATE_WORDS,
    BodyDiagram,
    Field,
    Prose,
    Section,
    Table,
    TableRow,
    Tiles,
    Track,
)
from cran_desktop.exchange.interface.sections import joined
from cran_desktop.exchange.printouts.figure_svg import figure_svg, is_hurt, tone_of
from cran_desktop.exchange.printouts.html_tree import add, add_written
from cran_desktop.exchange.printouts.note_html import add_note
from cran_desktop.rules.interface.health import left_of

MOST_NUMBER_COLUMNS = 3
LONGEST_BESIDE_A_NAME = 12


def add_section(parent: Element, section: Section) -> None:
    add_written(parent, "h2", section.title)
    if isinstance(section, Table | Track):
        add_written(parent, "p", section.aside, "small aside")
    match section:
        case Tiles():
            _add_tiles(parent, section)
        case Table():
            _add_table(parent, section.fields, section.rows)
        case Prose():
            _add_prose(parent, section)
        case Track():
            _add_track(parent, section)
        case BodyDiagram():
            _add_body(parent, section)


def add_health_bar(parent: Element, track: Track) -> None:
    """A bar of what is left, with a notch at each stage on the way down."""
    limit = max(1, track.limit or 0)
    share = max(0, 1 - track.damage / limit)
    bar = _add_bar(parent, share, "health" if share > 0.5 else "health low")
    for stage in track.stages:
        if stage.at is not None and stage.at < limit:
            add(bar, "i").set("style", f"left:{1 - stage.at / limit:.1%}")


def _add_bar(parent: Element, share: float, kind: str) -> Element:
    bar = add(parent, "div", kind=f"bar {kind}")
    add(bar, "b").set("style", f"width:{min(1, share):.1%}")
    return bar


def _add_prose(parent: Element, section: Prose) -> None:
    """Notes, or a long description."""
    for paragraph in section.paragraphs:
        add_written(parent, "p", joined(paragraph.lead, paragraph.text, by=" "), "prose")
    if section.note:
        add_note(add(parent, "div", kind="prose"), section.note, under_heading=2)


def _add_workings(parent: Element, workings: Iterable[tuple[str, str]]) -> None:
    """The arithmetic behind each named number, folded away. A viewer that cannot fold shows it all."""
    given = [(name, working) for name, working in workings if working]
    if given:
        fold = add(parent, "details")
        add(fold, "summary", "How these add up")
        for name, working in given:
            add(add(fold, "p", kind="small"), "b", name).tail = f" {working}"


def _add_tiles(parent: Element, section: Tiles) -> None:
    tiles = add(parent, "dl", kind="tiles")
    for tile in section.tiles:
        box = add(tiles, "div")
        add_written(box, "dt", tile.label)
        add(box, "dd", tile.value, "number")
        if not tile.note_is_working:
            add_written(box, "dd", tile.note, "small")
    _add_workings(parent, ((one.label, one.note) for one in section.tiles if one.note_is_working))


def _add_table(parent: Element, fields: Sequence[Field], rows: Sequence[TableRow]) -> None:
    """A phone has room for a name and a few numbers side by side. A row's other cells go under them."""
    if not rows:
        return
    name = next((at for at, field in enumerate(fields) if field.kind == "name"), 0)
    numbers = [at for at, field in enumerate(fields) if field.kind in ("number", "level") and at != name]
    numbers = [at for at in numbers if any(row.cells[at] for row in rows)][:MOST_NUMBER_COLUMNS]
    workings = [at for at, field in enumerate(fields) if field.role == "working"]
    others = [at for at in range(len(fields)) if at not in (name, *numbers, *workings)]
    is_beside = len(others) == 1 and fields[others[0]].role != "outcome"
    if is_beside and all(row.faint for row in rows) and len({row.cells[others[0]] for row in rows}) == 1:
        add_written(parent, "p", rows[0].cells[others.pop()], "small")  # Once is enough.
    table = add(parent, "table")
    if numbers:
        headings = add(add(table, "thead"), "tr")
        for at in (name, *numbers):
            add(headings, "th", fields[at].heading).set("scope", "col")
    names = Counter(row.cells[name] for row in rows)
    for row in rows:
        group = add(table, "tbody", kind="faint" if row.faint else "")
        line = add(group, "tr")
        title = add(line, "th", row.cells[name])
        title.set("scope", "row")
        for at in numbers:
            add(line, "td", row.cells[at], fields[at].kind)
        facts = [(fields[at], row.cells[at]) for at in others if row.cells[at]]
        if is_beside and facts and len(facts[0][1]) <= LONGEST_BESIDE_A_NAME:
            title.text = f"{title.text} "
            add(title, "span", facts.pop()[1], "small")
        if names[row.cells[name]] > 1:  # As with one weapon in two styles, only the working tells them apart.
            facts += [(replace(fields[at], role="remark"), row.cells[at]) for at in workings]
        if facts or row.note or row.chance is not None:
            _add_facts(SubElement(add(group, "tr"), "td", colspan=str(1 + len(numbers))), facts, row)
    _add_workings(
        parent, ((row.cells[name], joined(*(row.cells[at] for at in workings), row.working)) for row in rows)
    )


def _add_facts(cell: Element, facts: Sequence[tuple[Field, str]], row: TableRow) -> None:
    """What goes under a row's name: its chance as a bar, its outcome, its other cells and its small print."""
    if row.chance is not None:
        _add_bar(cell, row.chance, "chance")
    for field, text in facts:
        if field.role == "outcome":
            add_written(cell, "p", text, "outcome")
    for field, text in facts:
        if not field.role:
            add(add(cell, "span", kind="fact"), "i", f"{field.heading} ").tail = f"{text} "
    remarks = (text for field, text in facts if field.role == "remark")
    add_written(cell, "p", joined(*remarks, row.note), "small")


def _add_track(parent: Element, track: Track) -> None:
    add(parent, "p", track.health, "number")
    add_health_bar(parent, track)
    for stage in track.stages:
        add(parent, "span", f"{track.label_of(stage)} ", "fact")


def _add_body(parent: Element, diagram: BodyDiagram) -> None:
    """The figure, and every location in a table, those that are hurt first."""
    if diagram.figure:
        parent.append(figure_svg(diagram.figure, diagram.spots))
    table = add(parent, "table", kind="locations")
    headings = add(add(table, "thead"), "tr")
    for heading in ("Location", "HP", "DR"):
        add(headings, "th", heading).set("scope", "col")
    for spot in sorted(diagram.spots, key=is_hurt, reverse=True):
        line = add(add(table, "tbody"), "tr")
        name = SubElement(line, "th", scope="row")
        add(name, "span", kind=f"swatch {tone_of(spot)}").tail = spot.location.capitalize()
        add_written(name, "p", STATE_WORDS.get(spot.state, ""), "out")
        for number in (spot.hp and left_of(spot.damage, spot.hp), spot.dr):
            add(line, "td", str(number or "–"), "number" if number else "none")
