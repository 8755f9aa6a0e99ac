"""Making a map of a file or of a pasted picture. It can run on any thread, and stores nothing."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QImage

from cran_desktop.exchange.files import universal_vtt
from cran_desktop.exchange.files.documents import about_file, read_bytes
from cran_desktop.exchange.files.map_files import SUFFIXES, is_map_file
from cran_desktop.exchange.maps import pictures
from cran_desktop.exchange.maps.grid_finding import GridSource, find_grid, name_without_grid
from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.ground.maps import USUAL_SQUARE, Grid, GroundMap
from cran_desktop.viewmodels.maps import images
from cran_desktop.viewmodels.maps.images import PictureReader
from cran_desktop.viewmodels.maps.progress import Progress
from cran_desktop.viewmodels.shared.dropped_files import files_in

MapSource = Path | bytes | QImage  # A file, or what was pasted: a picture file's bytes, or its pixels.
NAME_FILTER = f"Maps ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
PASTED_NAME = "Pasted map"
_PASTED_TYPES = ("image/png", "image/webp", "image/jpeg")
_GRID_WORDS: dict[GridSource, str] = {
    "file": "The grid is from the file: {across} × {down} squares.",
    "name": "The grid is from the file's name: {across} × {down} squares.",
    "dpi": "The grid is from the picture's DPI: {across} × {down} squares.",
    "not found": "No grid was found, so the size is a guess. Choose “Fit the grid”, and drag across a few squares.",
}


@dataclass(frozen=True)
class ImportedMap:
    """A map with its picture, if it has one. `pixels` is the size that the picture came in."""

    map: GroundMap
    grid_source: GridSource
    picture: PictureFile | None = None
    pixels: tuple[int, int] | None = None

    @property
    def squares(self) -> tuple[float, float]:
        """How many it has across and down."""
        return round(self.map.width / USUAL_SQUARE, 2), round(self.map.height / USUAL_SQUARE, 2)

    @property
    def news(self) -> str:
        """What to tell the GM: how the grid was found or that it was not, and what else the file held."""
        across, down = map(plain, self.squares)
        told = [_GRID_WORDS[self.grid_source].format(across=across, down=down)]
        if self.grid_source == "file":
            walls = counted(self.map.pieces_of_wall, "piece of wall", "pieces of wall")
            told.append(f"It has {walls} and {counted(self.map.doors, 'door')}.")
        if not self.pixels:
            told.append("The file holds no picture.")
        return " ".join(told)


def offers_map(offered: QMimeData) -> bool:
    """Whether a drag or the clipboard has a map file or a picture. Nothing is unpacked."""
    if files := files_in(offered):
        return any(map(is_map_file, files))
    return offered.hasImage() or any(map(offered.hasFormat, _PASTED_TYPES))


def sources_in(offered: QMimeData) -> list[MapSource]:
    """The map files of a drop or of the clipboard, or else its picture."""
    if files := files_in(offered):  # A copied file also offers its icon as a picture.
        return [path for path in files if is_map_file(path)]
    for kind in _PASTED_TYPES:
        if content := bytes(offered.data(kind).data()):
            return [content]
    return [QImage(offered.imageData())] if offered.hasImage() else []


def read_source(source: MapSource, progress: Progress) -> ImportedMap:
    """The map, which has no id yet. Raises Refusal, with the name of any file, or Cancelled."""
    progress.begin("reading", 0.1)
    if isinstance(source, Path):
        with about_file(source):
            return _from_file(read_bytes(source, universal_vtt.MAX_BYTES), source, progress)
    if isinstance(source, bytes):
        reader = PictureReader(source)
        # What is pasted has the DPI of a screen.
        return _plain(PASTED_NAME, images.stored_picture(source, reader, progress), reader.size, None)
    if source.isNull():
        raise Refusal("The pasted picture cannot be read. Save it as a file, and drop that here.")
    pictures.check_pixels(source.width(), source.height())
    return _plain(
        PASTED_NAME, images.compressed(images.shrunk(source, progress), progress), source.size(), None
    )


def _from_file(content: bytes, path: Path, progress: Progress) -> ImportedMap:
    if pictures.kind_of_picture(content):
        reader = PictureReader(content)
        return _plain(path.stem, images.stored_picture(content, reader, progress), reader.size, reader.dpi)
    if content and b"{" not in content[:100] and path.suffix.lower() not in universal_vtt.SUFFIXES:
        raise Refusal("It is damaged, or is neither a PNG, JPEG or WebP picture nor a Universal VTT map.")
    file = universal_vtt.map_in(content, name_without_grid(path.stem))
    del content  # Before the picture takes its room.
    if not file.picture:
        return ImportedMap(file.map, "file")
    reader = PictureReader(file.picture)
    picture = images.stored_picture(file.picture, reader, progress)
    pixels = (reader.size.width(), reader.size.height())
    return ImportedMap(replace(file.map, picture=picture.id), "file", picture, pixels)


def _plain(name: str, picture: PictureFile, size: QSize, dpi: float | None) -> ImportedMap:
    """The map of a picture with no walls. A grid that was not found is not drawn, since it would not fit."""
    found = find_grid(name, size.width(), size.height(), dpi)
    ground_map = GroundMap(
        id="",
        name=name_without_grid(name).strip()[:MAX_NAME] or "Map",
        width=found.across * USUAL_SQUARE,
        height=found.down * USUAL_SQUARE,
        picture=picture.id,
        surface="stone",
        grid=Grid(shape="none" if found.source == "not found" else "square"),
    )
    return ImportedMap(ground_map, found.source, picture, (size.width(), size.height()))
