"""Maps in packs and encounter files."""

import json
from base64 import b64encode
from hashlib import sha256

import pytest

from cran_desktop.cli.main import main
from cran_desktop.exchange.files import any_file, documents, packed_maps
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import MAX_WALLS, GroundMap, Wall, Zone
from cran_desktop.rules.ground.state import Ground
from cran_desktop.viewmodels.files import export_commands, exports
from cran_desktop.viewmodels.files.opening import FileQueue
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.files.replies import MapToImport, Report
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.map_files import add_map, as_file, drawn, noise, picture, universal_vtt, written
from tests.rules import fighting
from tests.storage.libraries import execute, put

POND = Zone(id="pond", name="Pond", corners=((0, 0), (2, 0), (0, 2)), secret=True, slow=True)


def opened(campaigns, path):
    """Opens a file as the window does, and gives the reply."""
    queue = FileQueue(campaigns)
    queue.add([path])
    reply = queue.next_reply()
    if isinstance(reply, MapToImport):
        importer_of(campaigns.workspace).start(reply.path, reply.receive)
        importer_of(campaigns.workspace).finish()
    return reply


@pytest.fixture
def pack(workspace, tmp_path):
    """The whole of a campaign with a fight, and two maps that have one picture."""
    cave = add_map(workspace, written(tmp_path, "Cave.uvtt", universal_vtt(noise())))
    add_map(workspace, noise())
    put(workspace, cave.but(zones=(POND,)), Fight(id="f", name="Raid", ground=Ground(on=True, map=cave.id)))
    exports.export_whole_campaign(workspace, tmp_path / "all.cranpack")
    return tmp_path / "all.cranpack"


@pytest.mark.parametrize("indent", [None, 2])
def test_maps_and_pictures_travel_in_the_whole_campaign(workspace, pack, open_library, indent):
    data = json.loads(pack.read_bytes())
    assert data["pictures"] == [{"id": sha256(noise()).hexdigest(), "base64": b64encode(noise()).decode()}]
    if indent:
        pack.write_text(json.dumps(data, indent=indent, sort_keys=True))
    away = Campaigns(open_library("away"))
    opened(away, pack)
    assert away.workspace.everything(GroundMap) == workspace.everything(GroundMap)
    assert away.library.picture(away.workspace.scene("f").map.picture).content == noise()


def test_the_players_pack_has_no_trace_of_a_map(workspace, pack):
    exports.export_players_pack(workspace, pack)
    assert [word for word in ("Cave", "Pond", "maps", "pictures") if word in pack.read_text("utf-8")] == []
    pack.write_text(json.dumps(json.loads(pack.read_bytes()) | {"maps": [{"id": "m", "name": "Cave"}]}))
    with pytest.raises(Refusal, match="holds no maps"):
        read_file(pack)


def test_pictures_do_not_count_towards_the_limit_of_a_file(workspace, pack, monkeypatch):
    for module in (documents, any_file):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", pack.stat().st_size - len(noise()))
    exports.export_whole_campaign(workspace, pack)
    assert len(read_file(pack).pictures) == 1


def test_a_map_with_all_the_walls_allowed_travels(workspace, tmp_path):
    walls = tuple(
        Wall(start=(n, 0), end=(n, 1), kind="door", id=str(n), secret=True) for n in range(MAX_WALLS)
    )
    put(workspace, GroundMap(id="maze", name="Maze", walls=walls))
    exports.export_whole_campaign(workspace, tmp_path / "all")
    assert read_file(tmp_path / "all").records[0].walls == walls


def test_maps_that_do_not_fit_are_named_and_the_rest_is_exported(workspace, pack, monkeypatch, capsys):
    add_map(workspace, written(pack.parent, "Mill.png", picture()))
    monkeypatch.setattr(packed_maps, "MAX_PICTURE_MEGABYTES", len(picture()) / 10**6)
    done = export_commands.of_whole_campaign(workspace).write(pack)
    assert (done.tone, done.text.endswith("left out: Cave, Pasted map.")) == ("harm", True)
    assert [one.name for one in read_file(pack).records] == ["Mill", "Raid"]
    assert main(["export", "--library", str(workspace.library.path), "-o", str(pack.parent / "out")]) == 1
    assert "left out: Cave" in capsys.readouterr().err


def test_a_picture_that_was_damaged_in_the_library_does_not_spoil_the_export(workspace, pack):
    execute(workspace.library.path, "UPDATE picture SET content = x'00'")
    exports.export_whole_campaign(workspace, pack)
    assert read_file(pack).pictures == []


def with_picture(content):
    entry = {"id": sha256(content).hexdigest(), "base64": b64encode(content).decode()}
    return lambda data: data["pictures"].append(entry)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["pictures"][0].update(base64=b64encode(picture()).decode()), "no. 1 is damaged"),
        (with_picture(b"words"), "not a PNG, JPEG or WebP"),
        (with_picture(as_file(drawn(6001, 2))), "limit in a campaign file is 6,000"),
        (lambda data: data["maps"][0].update(picture="../x"), "should be a picture's id"),
        (lambda data: data["maps"][0].update(walls=3), "The map “Cave”, walls"),
        (lambda data: data["maps"][0]["walls"][1].pop("end"), "“Cave”, walls, no. 2, end: it is missing"),
        (lambda data: data["maps"][0]["zones"][0].update(corners=[]), "from 3 to 500 corners"),
        (lambda data: data["maps"][0].update(walls=[0] * 50_001), "limit is 50,000"),
        (lambda data: data["maps"].append(data["maps"][0]), "Two maps have the id"),
    ],
)
def test_a_pack_with_a_bad_map_is_refused_with_the_cause(pack, change, cause):
    data = json.loads(pack.read_bytes())
    change(data)
    pack.write_text(json.dumps(data))
    with pytest.raises(Refusal, match=cause):
        read_file(pack)


def test_a_map_file_that_is_opened_joins_the_campaigns_maps(workspace, campaigns, tmp_path, open_library):
    path = written(tmp_path, "Cave.json", universal_vtt(picture()))
    opened(campaigns, path)
    assert [one.name for one in workspace.headings(GroundMap)] == ["Cave"]
    reply = opened(Campaigns(open_library("empty")), path)
    assert isinstance(reply, Report)
    assert "Cave.json is a map" in reply.text


@pytest.mark.parametrize(
    ("ground", "walls", "name"),
    [
        ({}, 0, "Open ground"),
        ({"walls": [{"from": [-3, 0], "to": [3, 1], "kind": "low"}]}, 1, "Raid"),
        ({"map": "Cave.uvtt", "walls": [{"from": [3, 0], "to": [3, 1]}]}, 4, "Cave"),
    ],
)
def test_an_encounter_keeps_its_positions_walls_and_picture(
    workspace, campaigns, tmp_path, ground, walls, name
):
    written(tmp_path, "Cave.uvtt", universal_vtt(picture()))
    data = fighting.written("cran", {"at": [1, 3], "facing": 45}, {"at": [7, 3]}, ground=ground)
    opened(campaigns, written(tmp_path, "Raid.json", json.dumps(data).encode()))
    scene = workspace.scene(workspace.everything(Fight)[0].id)
    stands = {
        scene.sheets[one.id].name: (one.position.at, one.position.facing) for one in scene.fight.combatants
    }
    assert stands == {"Ansa": ((1, 3), 45), "Bram": ((7, 3), 270)}
    assert (scene.on_ground, scene.fight.ground.arranged) == (True, True)
    assert (len(scene.map.walls), scene.map.name, bool(scene.map.picture)) == (walls, name, "map" in ground)
