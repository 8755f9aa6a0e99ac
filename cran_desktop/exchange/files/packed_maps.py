"""The maps of a whole-campaign pack, and their pictures."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, cast

from pydantic import BaseModel, ConfigDict, Field

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.documents import collector_paused, validated
from cran_desktop.exchange.files.embedded_pictures import EmbeddedPictures
from cran_desktop.exchange.files.json_size import check_size, check_sizes
from cran_desktop.exchange.maps.pictures import STORED_MEGABYTES, PictureFile
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import MAX_WALLS, MAX_ZONES, GroundMap, Wall, Zone

PICTURE_KEY = "base64"
MAX_MAPS = 2000
MAX_PICTURE_MEGABYTES = 250  # For all of a file's pictures, as is the next for all its maps.
MAX_WALLS_AND_CORNERS = 200_000
_DIGEST = re.compile("[0-9a-f]{64}")
_Walls = Annotated[tuple[Wall, ...], Field(fail_fast=True)]
_Zones = Annotated[tuple[Zone, ...], Field(fail_fast=True)]


class _Picture(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    id: str
    base64: str


@dataclass
class PackedMaps:
    """The maps that go in a file with their pictures by id, and those that are `left_out` since it is full."""

    maps: list[GroundMap] = field(default_factory=list)
    pictures: dict[str, PictureFile] = field(default_factory=dict)
    left_out: list[GroundMap] = field(default_factory=list)

    def as_data(self) -> list[Any]:
        """The maps without their defaults, which would be most of each wall."""
        return [adapter(GroundMap).dump_python(one, mode="json", exclude_defaults=True) for one in self.maps]

    def after(self, content: bytes) -> Iterator[bytes]:
        """The pieces of a file: a JSON object that has no pictures yet, with these as its last key."""
        yield content.rstrip().removesuffix(b"}") + b',"pictures":['
        for number, picture in enumerate(self.pictures.values()):
            separator = "," if number else ""
            yield f'{separator}\n{{"id":"{picture.id}","{PICTURE_KEY}":"'.encode()
            yield b64encode(picture.content)
            yield b'"}'
        yield b"]}\n"


def packed_maps(maps: Iterable[GroundMap], find_picture: Callable[[str], PictureFile | None]) -> PackedMaps:
    """Takes each map that fits the limits of a file. Too many maps must not keep a campaign from being exported."""
    packed = PackedMaps()
    pieces_left = MAX_WALLS_AND_CORNERS
    bytes_left = MAX_PICTURE_MEGABYTES * 10**6
    for ground_map in maps:
        picture = None if ground_map.picture in packed.pictures else find_picture(ground_map.picture)
        if picture and picture.id != ground_map.picture:  # It was damaged on the disk.
            picture = None
        pieces = len(ground_map.walls) + sum(len(zone.corners) for zone in ground_map.zones)
        size = len(picture.content) if picture else 0
        if pieces > pieces_left or size > bytes_left or len(packed.maps) == MAX_MAPS:
            packed.left_out.append(ground_map)
            continue
        pieces_left -= pieces
        bytes_left -= size
        packed.maps.append(ground_map)
        if picture:
            packed.pictures[picture.id] = picture
    return packed


def read_maps(listed: Sequence[object]) -> list[GroundMap]:
    """The maps of a file. Walls and zones are checked apart, since a map may be larger than any other record."""
    contents.check_count(listed, "maps", MAX_MAPS)
    drawn = [(_list_in(data, "walls"), _list_in(data, "zones")) for data in listed]
    for walls, zones in drawn:
        contents.check_count(walls, "pieces of wall in a map", MAX_WALLS)
        contents.check_count(zones, "zones in a map", MAX_ZONES)
    pieces = sum(len(walls) + sum(len(_list_in(zone, "corners")) for zone in zones) for walls, zones in drawn)
    if pieces > MAX_WALLS_AND_CORNERS:
        raise Refusal(
            f"The maps have too many walls and corners: the limit is {MAX_WALLS_AND_CORNERS:,} in all."
        )

    maps = []
    bare_maps = contents.read_records(GroundMap, [_without_lists(data) for data in listed])
    for bare, (walls, zones) in zip(bare_maps, drawn, strict=True):
        what = f"The map “{bare.name}”"
        if bare.picture and not _DIGEST.fullmatch(bare.picture):
            raise Refusal(f"{what}, picture: it should be a picture's id.")
        check_sizes(walls, f"{what}: a wall", at_a_time=2000)
        check_sizes(zones, f"{what}: a zone", at_a_time=20)
        with collector_paused():
            sound_walls = validated(cast(Any, _Walls), walls, f"{what}, walls")
            sound_zones = validated(cast(Any, _Zones), zones, f"{what}, zones")
        maps.append(replace(bare, walls=sound_walls, zones=sound_zones))
    return maps


def _list_in(data: object, key: str) -> list[object]:
    held = data.get(key) if isinstance(data, dict) else None
    return held if isinstance(held, list) else []


def _without_lists(data: object) -> object:
    if not isinstance(data, dict):
        return data
    return data | {key: [] for key in ("walls", "zones") if _list_in(data, key)}


def read_pictures(listed: Sequence[object], embedded: EmbeddedPictures) -> list[PictureFile]:
    """The pictures of a file. Whether they are pictures takes Qt to tell, and is left to the view-models."""
    contents.check_count(listed, "pictures", MAX_MAPS)
    check_size(listed, "The list of pictures")
    written = [validated(_Picture, data, f"Picture no. {number}") for number, data in enumerate(listed, 1)]
    sizes = [embedded.decoded_size(one.base64) for one in written]
    if max(sizes, default=0) > STORED_MEGABYTES * 10**6 or sum(sizes) > MAX_PICTURE_MEGABYTES * 10**6:
        raise Refusal(
            f"The maps' pictures are too large: the limits are {STORED_MEGABYTES} MB for each, "
            f"and {MAX_PICTURE_MEGABYTES} MB in all."
        )
    pictures = []
    for number, one in enumerate(written, 1):
        pictures.append(PictureFile(embedded.decoded(one.base64)))
        if pictures[-1].id != one.id:
            raise Refusal(f"Picture no. {number} is damaged: its id is not its SHA-256.")
    return pictures
