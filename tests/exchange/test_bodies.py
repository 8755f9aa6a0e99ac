"""A GM's own body in packs, character files and spreadsheets, and creatures on paper."""

import json
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.character_file import write_character
from cran_desktop.exchange.files.pack import write_players_pack
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Body, BodyLocation, Injury, Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.viewmodels.files.reading import read_file
from tests.exchange.spreadsheets.tables import faults, read
from tests.rules.cran.creatures import BITE, BREATH, CLAW, creature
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


def test_paper_has_the_routine_the_recharge_what_is_lost_and_a_swarms_limit():
    maimed = Wounds(injuries=(Injury(location="right foreleg", permanent=True),))
    dragon = creature("Dragon", "winged", BITE, CLAW, BREATH, size=14, wounds=maimed)
    printed = markdown_of([character_sheet(CAMPAIGN, dragon)])
    for words in ("14 m; flies", "lost, 1 in a routine, belongs to the", "cone 10 m, recharge 2"):
        assert words in printed
    assert "takes at most 1" in markdown_of([character_sheet(CAMPAIGN, creature("Rats", "swarm", BITE))])
