"""The check that maps can be imported, which needs Qt's plugin for each kind of picture."""

import json
from base64 import b64encode

from PySide6.QtGui import QColor, QImage

from cran_desktop.cli.self_test.sandbox import Sandbox, require
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.viewmodels.maps.picture_loader import pictures_of

_SUFFIXES = ("png", "jpg", "webp")
_GREEN = QColor(40, 160, 60)


def importing(sandbox: Sandbox) -> str:
    """Imports a picture of each kind and a Universal VTT file, and loads what was stored."""
    workspace = next(sandbox.each_campaign())
    image = QImage(280, 210, QImage.Format.Format_RGB32)
    image.fill(_GREEN)
    paths = [sandbox.folder / f"Field [4x3].{suffix}" for suffix in _SUFFIXES]
    for path in paths:
        require(image.save(str(path)), f"no {path.suffix} picture can be written")
    walled = {
        "resolution": {"map_size": {"x": 4, "y": 3}},
        "line_of_sight": [[{"x": 1, "y": 1}, {"x": 3, "y": 1}]],
        "image": b64encode(paths[0].read_bytes()).decode(),
    }
    paths.append(sandbox.folder / "Field.uvtt")
    paths[-1].write_text(json.dumps(walled), encoding="utf-8")

    importer = importer_of(workspace)
    refusals: list[str] = []
    importer.refused.connect(refusals.append)
    for path in paths:
        importer.start(path, lambda imported: map_edits.add(workspace, imported.map))
    importer.finish()
    require(not refusals, " ".join(refusals))

    maps = workspace.everything(GroundMap)[-len(paths) :]
    require([(one.width, one.height) for one in maps] == [(6, 4.5)] * len(paths), "a grid was not found")
    require(len(maps[-1].walls) == 1, "the wall is missing")
    loader = pictures_of(workspace)
    for ground_map in maps:
        loader.picture(ground_map.picture)
        loader.finish()
        loaded = loader.picture(ground_map.picture)
        green = loaded.levels[0].pixelColor(140, 100).green() if loaded else 0
        require(abs(green - _GREEN.green()) < 8, f"the picture of {ground_map.name} came back changed")
    return "PNG, JPEG, WebP and Universal VTT"
