import json
from base64 import b64encode

import pytest

from cran_desktop.exchange.files.encounter import read_encounter
from cran_desktop.exchange.files.replay import replay
from cran_desktop.exchange.files.universal_vtt import map_from
from cran_desktop.rules.core.errors import Refusal
from tests.rules.fighting import BOW, written


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(*walls, origin=(0, 0), **keys):
    resolution = {"map_origin": line(origin)[0], "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 70}
    return {
        "format": 9.9,
        "resolution": resolution,
        "line_of_sight": list(walls),
        "lights": [],
        "new": 1,
        **keys,
    }


def pieces(data):
    return [(wall.start, wall.end, wall.kind) for wall in map_from(data, "Cave").map.walls]


def test_walls_are_moved_to_the_origin_clipped_to_the_picture_and_put_in_metres():
    data = vtt(
        line((3.5, 13), (3.5, 13), (4.5, 13)),
        line((50, 14), (51, 14)),
        line((4.5, 15), (40, 15)),
        origin=(2.5, 12),
    )
    assert pieces(data) == [((1.5, 1.5), (3, 1.5), "wall"), ((3, 4.5), (15.015, 4.5), "wall")]


def test_objects_are_walls_closed_portals_doors_and_open_ones_low_walls():
    portals = [{"bounds": line((0, y), (1, y)), "closed": closed} for y, closed in ((2, True), (4, False))]
    data = vtt(
        objects_line_of_sight=[line((0, 0), (1, 0))], portals=portals, image=b64encode(b"picture").decode()
    )
    assert [kind for *_, kind in pieces(data)] == ["wall", "door", "low"]
    assert map_from(data, "Cave").picture == b"picture"


@pytest.mark.parametrize(("gap", "welded"), [(0.04, 1), (0.06, 0)])
def test_hairline_gaps_are_welded(gap, welded):
    assert len(pieces(vtt(line((0, 2), (2, 2)), line((2 + gap, 2), (4, 2))))) == 2 + welded
    assert len(pieces(vtt(line((0, 2), (2, 2)), line((2 + gap, 0), (2 + gap, 4))))) == 2 + welded


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "not a Universal VTT map"),
        ({"resolution": {"map_size": {"x": 0, "y": 3}}}, "map_size, x"),
        (vtt([{"x": 1}]), "line_of_sight, no. 1, no. 1, y: it is missing"),
        (vtt(image="é"), "picture is damaged"),
    ],
)
def test_a_damaged_map_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        map_from(data, "Cave")


def replayed(folder, turn, *people, **keys):
    path = folder / "fight.json"
    path.write_text(json.dumps(written("cran", *people, turns=[{"actor": "Ansa", **turn}], **keys)))
    return replay(read_encounter(path)).as_data()


def test_an_encounter_finds_its_map_from_its_own_folder(tmp_path):
    (tmp_path / "cave.dd2vtt").write_text(json.dumps(vtt(line((4, 2.1), (4, 6)))))
    people = {"at": [1, 3], "weapon": BOW}, {"at": [7, 3]}
    played = replayed(tmp_path, {"target": "Bram", "rolls": [3]}, *people, ground={"map": "cave.dd2vtt"})
    assert played["turns"] == [{"outcome": "miss", "arc": "front", "cover": "light"}]


@pytest.mark.parametrize(
    ("turn", "people", "keys", "cause"),
    [
        ({"target": "Bram"}, ({"at": [0, 0]}, {"at": [9, 0]}), {}, "turn 1: Bram is out of reach"),
        ({"target": "Bram", "move": [[7, 0]]}, ({"at": [0, 0]}, {"at": [9, 0]}), {}, "The move is too long"),
        (
            {"manoeuvre": "Run", "move": [[3, 0]]},
            ({"at": [0, 0]}, {"at": [9, 0]}),
            {"ground": {"walls": [{"from": [3, 0], "to": [3, 1]}]}},
            "through a wall",
        ),
        ({"target": "Bram", "distance": 2}, ({"at": [0, 0]}, {"at": [2, 0]}), {}, "leave “distance” out"),
        ({}, ({"at": [0, 0]}, {}), {}, "Bram has no “at”"),
        ({}, ({"at": [0, 1e9]}, {"at": [0, 0]}), {}, "at most 100,000 m"),
        ({"manoeuvre": "Run", "move": [[3, 0]]}, ({}, {}), {}, "need positions"),
        (
            {},
            ({"at": [0, 0]}, {"at": [2, 0]}),
            {"ground": {"map": "lost.uvtt"}},
            "lost.uvtt: The map is not there",
        ),
    ],
)
def test_the_ground_is_binding_in_an_encounter(tmp_path, turn, people, keys, cause):
    with pytest.raises(Refusal, match=cause):
        replayed(tmp_path, turn, *people, **keys)
