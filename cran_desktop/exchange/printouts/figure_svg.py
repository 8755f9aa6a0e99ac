"""A figure with its wounds as SVG within a page, whose style sheet gives the colours."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from cran_desktop.exchange.interface.document import STATE_WORDS, Spot
from cran_desktop.exchange.interface.figure import (
    BONE,
    HATCH_STEP,
    INK,
    LINE_WIDTH,
    OUTLINE_WIDTH,
    SHADE_OFFSET,
    WASHES,
    Figure,
    Piece,
)

_MARGIN = 3
_INK = {"fill": "none", "stroke": INK, "stroke-opacity": "0.85"}


def tone_of(spot: Spot) -> str:
    """The class that colours a location: its state if it is out of action, or hurt, armour or skin."""
    if spot.state in STATE_WORDS:
        return spot.state
    if spot.damage or spot.state == "hurt":
        return "hurt"
    return "armour" if spot.dr else "skin"


def figure_svg(figure: Figure, spots: Sequence[Spot]) -> Element:
    """The figure of a body with these locations. Its ids are fixed, so a page can have only one."""
    left, top, width, height = figure.box
    box = (left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)
    svg = Element("svg", viewBox=" ".join(f"{one:g}" for one in box), role="img")
    SubElement(svg, "title").text = "The figure. Its wounds are listed below."
    shapes = SubElement(svg, "defs")
    _add_hatching(shapes)
    tones = {spot.location: tone_of(spot) for spot in spots}
    lacking = SubElement(svg, "g", {"class": "lacking"})
    for number, piece in enumerate(figure.pieces):
        name = f"piece-{number}"
        SubElement(shapes, "path", id=name, d=piece.outline)
        if piece.location in tones:
            SubElement(SubElement(shapes, "clipPath", id=f"in-{name}"), "use", href=f"#{name}")
            _add_piece(svg, piece, name, tones[piece.location])
        elif not piece.is_patch:
            SubElement(lacking, "use", href=f"#{name}")
    return svg


def _add_hatching(shapes: Element) -> None:
    """The patterns that tell a wound's state without colour."""
    side = f"{HATCH_STEP / 2**0.5:.2f}"
    for state, lines in (("incapacitated", f"M1 0V{side}"), ("permanent", f"M1 0V{side}M0 1H{side}")):
        pattern = SubElement(
            shapes,
            "pattern",
            id=state,
            width=side,
            height=side,
            patternUnits="userSpaceOnUse",
            patternTransform="rotate(45)",
        )
        SubElement(pattern, "path", {"stroke-width": f"{LINE_WIDTH}"}, d=lines, stroke=BONE)


def _add_piece(svg: Element, piece: Piece, name: str, tone: str) -> None:
    shape = {"href": f"#{name}"}
    inside = SubElement(
        svg, "g", {"class": tone, "clip-path": f"url(#in-{name})", "data-location": piece.location}
    )
    if not piece.is_patch or tone not in ("skin", "armour"):
        SubElement(inside, "use", shape)
    if not piece.is_patch:
        # Shade over all of it, then itself again, moved towards the light: what is left of the shade is a rim.
        SubElement(inside, "use", shape | _wash("shade"))
        SubElement(inside, "use", shape, x=f"{SHADE_OFFSET[0]}", y=f"{SHADE_OFFSET[1]}")
    for mark in piece.marks:
        look = _INK | {"stroke-width": f"{LINE_WIDTH}"} if mark.kind == "line" else _wash(mark.kind)
        SubElement(inside, "path", look, d=mark.path)
    if tone in STATE_WORDS:
        SubElement(inside, "use", shape, fill=f"url(#{tone})")
    if not piece.is_patch:
        SubElement(svg, "use", shape | _INK | {"stroke-width": f"{OUTLINE_WIDTH}"})


def _wash(kind: str) -> dict[str, str]:
    colour, share = WASHES[kind]
    return {"fill": colour, "fill-opacity": f"{share}"}
