"""Small map files for tests: pictures and Universal VTT files."""

import json
from base64 import b64encode
from functools import partial
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.importer import importer_of

GREEN = (60, 140, 70)
RED = (200, 30, 30)


def drawn(width=280, height=210, square=0, offset=0, colour=GREEN):
    """A plain picture whose top left quarter is red, with grid lines if it has a `square`."""
    image = Image.new("RGB", (width, height), colour)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, width // 2, height // 2), RED)
    for number in range(int(max(width, height) / square) + 1 if square else 0):
        at = round(offset + number * square)
        draw.line((at, 0, at, height), "black")
        draw.line((0, at, width, at), "black")
    return image


def as_file(image, kind="PNG", **options):
    content = BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def picture(kind="PNG", **options):
    return as_file(drawn(), kind, **options)


def noise(kind="PNG", side=110):
    """A picture that does not compress."""
    return as_file(Image.frombytes("RGB", (side, side), Random(1).randbytes(side * side * 3)), kind)


def universal_vtt(image=b"", walls=2, squares=(8, 6)):
    """A map with so many pieces of wall, in rows, and one door."""
    across, down = squares
    each_row = max(1, int(walls**0.5))
    starts = (
        (n % each_row * across / each_row, (1 + n // each_row) * down / (each_row + 3)) for n in range(walls)
    )
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": across, "y": down}},
            "line_of_sight": [[{"x": x, "y": y}, {"x": x + across / each_row, "y": y}] for x, y in starts],
            "portals": [{"bounds": [{"x": 1, "y": 0}, {"x": 2, "y": 0}], "closed": True}],
            "image": b64encode(image).decode(),
        }
    ).encode()


def written(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def add_map(workspace, source):
    """Imports a map to the campaign's, and gives it. A refusal is an AssertionError."""
    importer = importer_of(workspace)
    outcomes = []
    importer.imported.connect(outcomes.append)
    importer.refused.connect(outcomes.append)
    importer.start(source, partial(_add, workspace))
    importer.finish()
    (outcome,) = outcomes
    assert not isinstance(outcome, str), outcome
    return outcome.map


def _add(workspace, imported):
    map_edits.add(workspace, imported.map)
