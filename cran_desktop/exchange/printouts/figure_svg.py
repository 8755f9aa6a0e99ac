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
    Pin,
)
from cran_desktop.rules.interface.health import left_of

_BADGE_RADIUS = 0.042  # Of the figure's longer side.
_OUTWARDS = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1), "on": (0, 0)}
_INK = {"fill": "none", "stroke": INK, "stroke-opacity": "0.85"}


def tone_of(spot: Spot) -> str:
    """The class that colours a location: its state if it is out of action, or hurt, armour or skin."""
    if spot.state in STATE_WORDS:
        return spot.state
    if spot.damage or spot.state == "hurt":
        return "hurt"
    return "armour" if spot.dr else "skin"


def is_hurt(spot: Spot) -> bool:
    return tone_of(spot) not in ("skin", "armour")


def figure_svg(figure: Figure, spots: Sequence[Spot]) -> Element:
    """The figure of a body with these locations. Its ids are fixed, so a page can have only one."""
    left, top, width, height = figure.box
    radius = _BADGE_RADIUS * max(width, height)
    margin = 2 * radius
    box = (left - margin, top - margin, width + 2 * margin, height + 2 * margin)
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
    for spot in spots:
        if spot.damage and spot.hp and spot.location in figure.pins:
            _add_badge(svg, spot, figure.pins[spot.location], radius)
    return svg


def _add_badge(svg: Element, spot: Spot, pin: Pin, radius: float) -> None:
    """What a location has left, in a disc where its label would be, with a line to it."""
    across, down = _OUTWARDS[pin.side]
    x = f"{pin.label[0] + across * radius:g}"
    y = f"{pin.label[1] + down * radius:g}"
    badge = SubElement(svg, "g", {"class": f"badge {tone_of(spot)}"})
    SubElement(badge, "path", d=f"M{x} {y}L{pin.on[0]:g} {pin.on[1]:g}")
    SubElement(badge, "circle", cx=x, cy=y, r=f"{radius:g}")
    left = left_of(spot.damage, spot.hp or 0)
    size = radius * 2.9 / len(left)
    SubElement(badge, "text", {"font-size": f"{size:g}"}, x=x, y=y, dy="0.35em").text = left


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
