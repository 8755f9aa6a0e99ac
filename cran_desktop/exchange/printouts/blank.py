"""A sheet with its numbers rubbed out, so that the blank one always matches the filled one."""

from dataclasses import replace

from cran_desktop.exchange.interface.document import (
    Beside,
    Block,
    BodyDiagram,
    Columns,
    Section,
    Spot,
    Stage,
    Table,
    TableRow,
    Tile,
    Tiles,
    Track,
)


def emptied(block: Block) -> Block:
    """The block with its numbers rubbed out and its rows left to fill in."""
    if isinstance(block, Beside):
        return replace(block, left=[*map(_emptied, block.left)], right=[*map(_emptied, block.right)])
    return block if isinstance(block, Columns) else _emptied(block)


def _emptied(section: Section) -> Section:
    match section:
        case Tiles():
            return replace(section, tiles=[Tile(tile.label, "") for tile in section.tiles])
        case Table(blank=0):
            rubbed = [""] * (len(section.fields) - section.kept)
            return replace(
                section, rows=[TableRow([*row.cells[: section.kept], *rubbed]) for row in section.rows]
            )
        case Table():
            return replace(section, rows=[], spare=section.blank, aside=section.blank_aside or section.aside)
        case Track():
            stages = [Stage(stage.label, None) for stage in section.stages]
            return replace(section, stages=stages, aside=section.blank_aside or section.aside)
        case BodyDiagram():
            return replace(
                section, spots=[Spot(one.location, one.hp and None, None) for one in section.spots]
            )
    return section
