"""Documents as Markdown, for forums and wikis."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.interface.document import (
    BodyDiagram,
    Document,
    Field,
    Prose,
    Section,
    Spot,
    Table,
    TableRow,
    Tiles,
    Track,
    sections_of,
)
from cran_desktop.exchange.interface.sections import GAP, joined
from cran_desktop.exchange.markdown import escaped
from cran_desktop.exchange.notes import as_markdown


def markdown_of(documents: Sequence[Document]) -> str:
    return "\n\n---\n\n".join(map(_document, documents)) + "\n"


def write_markdown(path: Path, documents: Sequence[Document]) -> None:
    write_atomically(path, markdown_of(documents).encode())


def _line(text: str) -> str:
    return escaped(text, " ")


def _document(document: Document) -> str:
    parts = [f"# {_line(document.title or 'Character sheet')}", f"*{_line(document.kicker)}*"]
    parts.append(escaped(document.subtitle))
    for section in (section for block in document.blocks for section in sections_of(block)):
        if content := _content(section):
            aside = section.aside if isinstance(section, Table | Track) else ""
            parts += [section.title and f"## {_line(section.title)}", aside and f"*{_line(aside)}*", content]
    return joined(*parts, f"*{_line(document.credit)}*", by="\n\n")


def _content(section: Section) -> str:
    match section:
        case Tiles():
            fields = [Field(tile.label, 1, "number") for tile in section.tiles]
            return _table(fields, [TableRow([tile.value for tile in section.tiles])])
        case Table():
            return _table(section.fields, section.rows) if section.rows else ""
        case Prose() if section.note:
            return "\n".join(
                f"{as_markdown(line, under_heading=2)}  " if line.runs else as_markdown(line)
                for line in section.note
            )
        case Prose():
            paragraphs = (
                joined(one.lead and f"**{_line(one.lead)}**", _line(one.text), by=" ")
                for one in section.paragraphs
            )
            return joined(*paragraphs, by="\n\n")
        case Track():
            stages = (f"{one.label.lower()} at {GAP if one.at is None else one.at}" for one in section.stages)
            return _line(f"Taken: {section.damage}; {joined(*stages, by=', ')}.")
        case BodyDiagram():
            numbers = (Field(name, 1, "number") for name in ("HP", "DR", "Damage"))
            return _table([Field("Location", 1), *numbers], [*map(_spot, section.spots)])


def _spot(spot: Spot) -> TableRow:
    dr = "" if spot.dr is None else str(spot.dr)
    damage = joined(spot.damage, spot.state if spot.state in ("incapacitated", "permanent") else "", by=", ")
    return TableRow([spot.location.capitalize(), joined(spot.hp), dr, damage])


def _table(fields: Sequence[Field], rows: Sequence[TableRow]) -> str:
    """Small print gets a column of its own, since a cell has only one line."""
    noted = any(row.small_print for row in rows)

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    headings = [field.heading for field in fields]
    rules = [":-:" if field.kind in ("number", "level") else "---" for field in fields]
    if noted:
        headings.append("Details")
        rules.append("---")
    body = (line(map(_line, [*row.cells, row.small_print] if noted else row.cells)) for row in rows)
    return "\n".join([line(map(_line, headings)), line(rules), *body])
