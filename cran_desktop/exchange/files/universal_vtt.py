"""Universal VTT files (`.dd2vtt`, `.uvtt`, `.df2vtt`): a map's walls, doors and picture, measured in squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from cran_desktop.exchange.files.documents import MAX_FILE_BYTES, parsed, read_bytes, validated
from cran_desktop.exchange.files.embedded_pictures import EmbeddedPictures
from cran_desktop.exchange.maps.welding import welds
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import MAX_WALLS, USUAL_SQUARE, GroundMap, Wall, WallKind

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MAX_BYTES = 160 * 2**20
MAX_POINTS = 4 * MAX_WALLS  # A cropped export still has the walls of the whole map.
MAX_SQUARES = 10_000
_WIDEST_GAP = 0.05  # In squares.
_OVERHANG = 0.01  # In squares: a wall along the picture's edge is kept even if it is a hair outside.


class _Part(BaseModel):
    model_config = ConfigDict(extra="ignore", defer_build=True)


class _Point(_Part):
    x: Annotated[float, Field(ge=-1e9, le=1e9)]
    y: Annotated[float, Field(ge=-1e9, le=1e9)]


class _Size(_Part):
    x: Annotated[float, Field(gt=0, le=MAX_SQUARES)]
    y: Annotated[float, Field(gt=0, le=MAX_SQUARES)]


class _Resolution(_Part):
    map_origin: _Point | None = None
    map_size: _Size


_Polylines = Annotated[list[Annotated[list[_Point], Field(fail_fast=True)]], Field(fail_fast=True)]


class _Portal(_Part):
    bounds: Annotated[list[_Point], Field(fail_fast=True)]
    closed: bool = True


class _File(_Part):
    resolution: _Resolution
    line_of_sight: _Polylines | None = None
    objects_line_of_sight: _Polylines | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None
    image: str | None = None


@dataclass(frozen=True)
class MapFile:
    """A map as a file gives it. The map has no id yet, and `picture` may be empty."""

    map: GroundMap
    picture: bytes


def is_map(data: object) -> bool:
    """Whether parsed JSON is a Universal VTT file, whatever the file is called."""
    return isinstance(data, dict) and "resolution" in data


def read_map(path: Path) -> MapFile:
    """Raises Refusal or OSError; `about_file` puts the file's name to them."""
    return map_in(read_bytes(path, MAX_BYTES), path.stem)


def map_in(content: bytes, name: str) -> MapFile:
    """The map in the bytes of a file."""
    embedded = EmbeddedPictures(content, "image", MAX_FILE_BYTES)
    if embedded.rest.count(b"{") > MAX_POINTS:
        raise Refusal(f"The map has too many walls: the limit is {MAX_POINTS:,} points in a file.")
    return map_from(parsed(embedded.rest), name, embedded)


def map_from(data: object, name: str, embedded: EmbeddedPictures | None = None) -> MapFile:
    """The map in a parsed file, with squares of 1.5 m and its top left corner at 0, 0."""
    if not is_map(data):
        raise Refusal("This is not a Universal VTT map: it has no “resolution”.")
    file = validated(_File, data)
    size = file.resolution.map_size
    walls = []
    for wall in _walls(file):
        walls.append(wall)
        if len(walls) > MAX_WALLS:
            raise Refusal(f"The map has too many walls: the limit is {MAX_WALLS:,} pieces.")
    walls += welds(walls, _WIDEST_GAP * USUAL_SQUARE)[: MAX_WALLS - len(walls)]
    picture = (embedded or EmbeddedPictures()).decoded(file.image or "")
    ground_map = GroundMap(
        id="",
        name=name.strip()[:MAX_NAME] or "Map",
        width=size.x * USUAL_SQUARE,
        height=size.y * USUAL_SQUARE,
        surface="stone",
        walls=tuple(walls),
    )
    return MapFile(ground_map, picture)


def _walls(file: _File) -> Iterator[Wall]:
    """The pieces that lie on the picture. An open portal is most often a window, and so a low wall."""
    origin = file.resolution.map_origin or _Point(x=0, y=0)
    size = file.resolution.map_size
    picture = Box(0, 0, size.x, size.y)
    lines: list[tuple[list[_Point], WallKind]] = [
        (line, "wall") for line in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ()))
    ]
    lines += [(portal.bounds, "door" if portal.closed else "low") for portal in file.portals or ()]

    for number, (line, kind) in enumerate(lines):
        for ends in pairwise((point.x - origin.x, point.y - origin.y) for point in line):
            inside = picture.grown(_OVERHANG).clip(*ends)
            if inside is None:
                continue
            start, end = map(_in_metres, inside)
            if start != end:
                door_id = f"door {number}" if kind == "door" else ""
                yield Wall(start=start, end=end, kind=kind, id=door_id, in_picture=True)


def _in_metres(squares: Point) -> Point:
    return round(squares[0] * USUAL_SQUARE, 4), round(squares[1] * USUAL_SQUARE, 4)
