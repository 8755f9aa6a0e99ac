import json
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage

from cran_desktop.exchange.files.map_files import is_map_file
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.viewmodels.maps import images
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.maps.progress import Cancelled, Progress
from cran_desktop.viewmodels.maps.reading import offers_map, read_source, sources_in
from tests.map_files import GREEN, RED, add_map, as_file, drawn, noise, picture, universal_vtt, written
from tests.pictures import png
from tests.storage.libraries import execute, put

KINDS = ["PNG", "JPEG", "WEBP"]


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_source(written(tmp_path, name, content), Progress())


def pixels_of(imported):
    return Image.open(BytesIO(imported.picture.content))


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_known_by_what_it_holds_and_a_small_one_is_kept_as_it_is(read, kind):
    imported = read("Mill [4x3].uvtt", picture(kind))
    assert (imported.map.name, imported.map.width, imported.map.height) == ("Mill", 6, 4.5)
    assert (imported.picture.content, imported.map.picture) == (picture(kind), imported.picture.id)
    assert imported.news == "The grid is from the file's name: 4 × 3 squares."


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_dpi_counts_only_where_the_file_has_one(read, kind):
    assert read("Mill", picture(kind, dpi=(35, 35))).squares == (8, 6)
    unknown = read("Mill", picture(kind))
    assert (unknown.grid_source, unknown.map.grid.shape) == ("not found", "none")
    assert "No grid was found" in unknown.news


@pytest.mark.parametrize("options", [{"progressive": True}, {"restart_marker_rows": 1}, {"optimize": True}])
def test_a_plain_jpeg_is_whole_however_it_is_written_and_whatever_follows_it(read, options):
    content = as_file(Image.new("L", (2000, 2000)), "JPEG", **options) + b"\xff\x42 a camera's notes"
    assert read("Dark.jpg", content).pixels == (2000, 2000)


def test_a_photograph_that_is_on_its_side_is_measured_upright(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read("Mill 70px.jpg", picture("JPEG", exif=exif)).squares == (3, 4)


@pytest.mark.parametrize(
    "spelt",
    [
        lambda text: text.encode(),
        lambda text: text.replace("/", "\\/").replace("+", "\\u002B").encode(),
        lambda text: text.replace('"image": "', '"image" :\n "data:image/png;base64,').encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_universal_vtt_file_brings_its_walls_and_picture_however_it_is_written(read, tmp_path, spelt):
    imported = read("Cave.png", spelt(universal_vtt(noise()).decode()))
    assert is_map_file((tmp_path / "Cave.png").rename(tmp_path / "Cave.json"))
    assert imported.picture.content == noise()
    assert imported.news == "The grid is from the file: 8 × 6 squares. It has 2 pieces of wall and 1 door."


def test_a_universal_vtt_file_may_have_no_picture(read):
    imported = read("Cave.dd2vtt", universal_vtt())
    assert (imported.picture, imported.map.picture) == (None, "")
    assert "holds no picture" in imported.news


@pytest.mark.parametrize(
    ("kind", "mode"), [*((kind, "RGB") for kind in KINDS), ("PNG", "P"), ("PNG", "RGBA")]
)
def test_a_large_picture_is_shrunk_and_keeps_its_squares(read, kind, mode):
    large = drawn(7000, 300).convert(mode, palette=Image.Palette.ADAPTIVE)
    imported = read("Road 100ppi", as_file(large, kind))
    stored = pixels_of(imported)
    assert (stored.format, stored.size, imported.pixels, imported.squares) == (
        "JPEG",
        (6000, 257),
        (7000, 300),
        (70, 3),
    )
    assert stored.getpixel((2900, 110)) == pytest.approx(RED, abs=6)
    assert stored.getpixel((5999, 256)) == pytest.approx(GREEN, abs=6)


def test_what_is_transparent_stays_so(read):
    large = drawn(7000, 60).convert("RGBA")
    large.paste((0, 0, 0, 0), (6000, 0, 7000, 60))
    stored = pixels_of(read("Island.png", as_file(large)))
    assert (stored.getpixel((100, 10))[3], stored.getpixel((5900, 10))[3]) == (255, 0)


def test_a_picture_that_will_not_compress_loses_pixels_until_it_fits(monkeypatch):
    monkeypatch.setattr(images, "STORED_MEGABYTES", 0.002)
    imported = read_source(QImage.fromData(noise()), Progress())
    assert len(imported.picture.content) <= 2000
    assert pixels_of(imported).width < 110


def flipped(content):
    return content[:2000] + bytes([content[2000] ^ 1]) + content[2001:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((noise(kind)[:-300], "cut short") for kind in KINDS),
        (flipped(noise()), "checksum"),
        (b64decode(png(claimed_side=30_000)), "30,000 × 30,000 pixels: the limits are 400 megapixels"),
        (b64decode(png(claimed_side=500)), "cannot be unpacked"),
        (b64decode(png(claimed_side=0)), "header"),
        (noise("JPEG")[:2000] + b"\xff\x42" + noise("JPEG")[2002:], "among its pixels"),
        (picture("JPEG").replace(b"\x08\x00\xd2\x01\x18", b"\x08\x40\x00\x40\x00"), "far fewer pixels"),
        (picture("GIF"), "neither a PNG, JPEG or WebP"),
        (b"", "empty"),
        (b'{"a": 1}', "not a Universal VTT map"),
        (universal_vtt(noise())[:-300], "cut short"),
        (universal_vtt(noise()[:-300]), "picture is damaged"),
        (json.dumps(json.loads(universal_vtt()) | {"image": "A" * 4097}).encode(), "not base 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause_and_nothing_changes(
    workspace, tmp_path, content, cause
):
    stamp = workspace.library.database.stamp
    with pytest.raises(AssertionError, match=f"^bad.png: .*{cause}"):
        add_map(workspace, written(tmp_path, "bad.png", content))
    assert workspace.library.database.stamp == stamp


def test_a_drop_or_a_paste_offers_its_map_files_or_else_its_picture(qapp, tmp_path):
    pixels = QMimeData()
    pixels.setImageData(QImage.fromData(picture()))
    assert offers_map(pixels)
    assert read_source(*sources_in(pixels), Progress()).map.name == "Pasted map"
    pixels.setData("image/png", picture(dpi=(70, 70)))
    assert read_source(*sources_in(pixels), Progress()).grid_source == "not found"

    notes = written(tmp_path, "notes.png", b'{"format": "cran-character", "map_size": 1}')
    pixels.setUrls([QUrl.fromLocalFile(notes)])
    assert not offers_map(pixels)
    cave = written(tmp_path, "cave.txt", universal_vtt())
    pixels.setUrls([QUrl.fromLocalFile(notes), QUrl.fromLocalFile(cave)])
    assert sources_in(pixels) == [cave]


def test_maps_are_handed_over_in_order_with_names_of_their_own(workspace, qtbot):
    importer = importer_of(workspace)
    add_map(workspace, picture())
    received = []
    for kind in ("JPEG", "WEBP"):
        importer.start(picture(kind), received.append)
    assert "1 more to come" in importer.state().text
    qtbot.waitUntil(lambda: importer.state() is None)
    assert [one.picture.content for one in received] == [picture("JPEG"), picture("WEBP")]
    assert received[0].map.name == "Pasted map 2"


@pytest.mark.parametrize("end", [lambda one: importer_of(one).cancel(), lambda one: one.close()])
def test_an_import_that_is_cancelled_or_loses_its_campaign_stores_nothing(workspace, end):
    received = []
    importer_of(workspace).start(picture(), received.append)
    end(workspace)
    importer_of(workspace).finish()
    assert (received, importer_of(workspace).state(), workspace.headings(GroundMap)) == ([], None, [])
    assert execute(workspace.library.path, "SELECT id FROM picture") == []


def test_progress_only_rises_and_a_cancel_stops_the_work():
    shares = []

    class Watched(Progress):
        def reach(self, share):
            super().reach(share)
            shares.append(self.share)
            if len(shares) == 3:
                self.cancel()

    with pytest.raises(Cancelled):
        read_source(as_file(drawn(7000, 600)), Watched())
    assert 0 < shares[0] < shares[1] < shares[2] < 1


def test_a_players_copy_takes_no_map(workspace):
    put(workspace, workspace.campaign.info.but(for_player=True))
    with pytest.raises(Refusal, match="player's copy"):
        add_map(workspace, picture())


def test_a_stored_picture_is_decoded_once_with_its_levels_and_ends_with_its_workspace(workspace, qtbot):
    picture_id = add_map(workspace, as_file(drawn(1000, 600))).picture
    loader = pictures_of(workspace)
    with qtbot.waitSignal(loader.loaded):
        assert loader.picture(picture_id) is None
    levels = loader.picture(picture_id).levels
    assert [one.width() for one in levels] == [1000, 500, 250]
    assert {one.pixelColor(20, 20).getRgb()[:3] for one in levels} == {RED}
    assert pictures_of(workspace).picture(picture_id).levels is levels
    workspace.close()
    assert loader.picture(picture_id) is None
    loader.finish()
    assert loader.picture(picture_id) is None


def test_a_missing_picture_is_said_to_be_and_comes_back_with_its_file(workspace):
    picture_id = add_map(workspace, picture()).picture
    execute(workspace.library.path, "DELETE FROM picture")
    loader = pictures_of(workspace)
    assert loader.picture(picture_id) is None
    assert "missing" in loader.problem(picture_id)
    add_map(workspace, picture())
    loader.picture(picture_id)
    loader.finish()
    assert loader.picture(picture_id)
