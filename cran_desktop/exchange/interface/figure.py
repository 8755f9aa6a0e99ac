"""A drawing of a body, as data that the screen, paper and the phone's page all draw from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from cran_desktop.rules.ground.geometry import Point

# In a figure's own units. The light falls from the upper left, so each piece has a rim of shade opposite.
OUTLINE_WIDTH = 1.7
LINE_WIDTH = 1.1
SHADE_OFFSET = (-3.0, -2.2)
HATCH_STEP = 8
INK = "#14161c"
BONE = "#fbf6e9"
# The colour that each kind of mark lays over its piece, and how strongly.
WASHES = {"shade": (INK, 0.17), "light": (BONE, 0.24), "bone": (BONE, 0.85), "ink": (INK, 0.88)}


@dataclass(frozen=True)
class Mark:
    """A detail within a piece, as SVG path data. Its `kind` is shade, light, bone, ink or line."""

    kind: str
    path: str


@dataclass(frozen=True)
class Piece:
    """One closed shape of a location. A patch, such as that round an eye, shows only when it is coloured."""

    location: str
    outline: str
    is_patch: bool
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class Pin:
    """A point `on` a location, and the point `label` from which its label extends to one `side`.

    The side is left, right, above or below, or "on" for a label that is centred there.
    """

    on: Point
    label: Point
    side: str


@dataclass(frozen=True, eq=False)
class Figure:
    """A body's pieces, back to front, in a `box` of left, top, width and height, and each location's pin."""

    name: str
    box: tuple[float, float, float, float]
    pieces: tuple[Piece, ...]
    pins: Mapping[str, Pin]


def read_figure(path: Path) -> Figure:
    """One of the app's own figures. `resources/figures/README.md` says how they are written."""
    root = ElementTree.parse(path).getroot()
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    pieces = tuple(map(_piece, root.iterfind("{*}g")))
    pins = {line.attrib["data-location"]: _pin(line.attrib) for line in root.iterfind("{*}line")}
    return Figure(path.stem, (left, top, width, height), pieces, pins)


def steps_of(path: str) -> list[tuple[str, list[float]]]:
    """Path data as its commands, M, L, C and Z, each with its numbers."""
    steps = re.findall(r"([MLCZ])([^A-Z]*)", path)
    return [(command, [*map(float, numbers.split())]) for command, numbers in steps]


def _piece(group: ElementTree.Element) -> Piece:
    outline, *marks = (Mark(path.attrib["class"], path.attrib["d"]) for path in group)
    return Piece(group.attrib["data-location"], outline.path, outline.kind == "patch", tuple(marks))


def _pin(line: Mapping[str, str]) -> Pin:
    x1, y1, x2, y2 = (float(line[name]) for name in ("x1", "y1", "x2", "y2"))
    return Pin((x1, y1), (x2, y2), line["class"])
