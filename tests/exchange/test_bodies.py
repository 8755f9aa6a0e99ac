"""A GM's own body in packs, character files and spreadsheets."""

import json
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.character_file import write_character
from cran_desktop.exchange.files.pack import write_players_pack
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Body, BodyLocation
from cran_desktop.rules.cran.character import stats
from cran_desktop.viewmodels.files.reading import read_file
from tests.exchange.spreadsheets.tables import faults, read
from tests.rules.cran.creatures import BITE, creature
from tests.rules.cran.sheets import CAMPAIGN

HYDRA = Body(
    id="hydra",
    name="Hydra",
    figure="serpent",
    locations=(
        BodyLocation(name="body", part="body"),
        BodyLocation(name="neck", part="arm", dr=2),
        BodyLocation(name="jaw", part="hand", parent="neck"),
    ),
)
CIRCLE = "go round in a circle: neck → jaw → neck"


def test_a_pack_with_a_circle_of_parents_is_refused_with_the_reason(tmp_path):
    write_players_pack(path := tmp_path / "marsh.cranpack", CAMPAIGN.with_entries([HYDRA]), 0)
    assert read_file(path).campaign.get(Body, "hydra") == HYDRA
    data = json.loads(path.read_text(encoding="utf-8"))
    next(one for one in data["entries"] if one["id"] == "hydra")["locations"][1]["parent"] = "jaw"
    path.write_text(json.dumps(data))
    with pytest.raises(Refusal, match=f"Hydra.*{CIRCLE}"):
        read_file(path)


def test_a_spreadsheet_with_a_circle_of_parents_is_refused_with_the_reason():
    table = "Name\tDrawn as\tLocations\nHydra\tserpent\tbody (body); neck (arm, {}); jaw (hand, part of neck)"
    assert read(table.format("DR +2"), Body) == [replace(HYDRA, id="new0")]
    [fault] = faults(table.format("part of jaw"), Body)
    assert fault.startswith("Row 2: ")
    assert CIRCLE in fault


def test_a_character_file_takes_its_body_along(tmp_path):
    sheet = creature("Lerna", "hydra", BITE, role="party")
    write_character(path := tmp_path / "lerna.cranchar", CAMPAIGN.with_entries([HYDRA]), sheet)
    file = read_file(path)
    assert stats.body_of(file.campaign, file.sheet) == HYDRA
