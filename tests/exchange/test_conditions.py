"""Conditions that bring each other without end, by every way into a campaign."""

import json

import pytest

from cran_desktop.exchange.files.pack import write_players_pack
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.reading import read_file
from tests.exchange.spreadsheets.tables import faults, read
from tests.rules.cran.sheets import CAMPAIGN

FEVER = ConditionType(id="fever", name="Fever", brings=("chill",))
CHILL = ConditionType(id="chill", name="Chill")
CIRCLE = "without end: (Fever brings Chill, which brings Fever|Chill brings Fever, which brings Chill)"


def test_an_edit_that_closes_a_circle_is_refused_and_changes_nothing(start):
    workspace = start(bare=True)
    with workspace.step("two conditions", ScreenLink()) as step:
        step.put(FEVER, CHILL)
    with pytest.raises(Refusal, match=CIRCLE), workspace.step("a circle", ScreenLink()) as step:
        step.put(CHILL.but(brings=("fever",)))
    assert workspace.campaign.entries["chill"] == CHILL


def test_a_pack_with_a_circle_is_refused(tmp_path):
    write_players_pack(path := tmp_path / "marsh.cranpack", CAMPAIGN.with_entries([FEVER, CHILL]), 0)
    data = json.loads(path.read_text(encoding="utf-8"))
    next(one for one in data["entries"] if one["id"] == "chill")["brings"] = ["fever"]
    path.write_text(json.dumps(data))
    with pytest.raises(Refusal, match=CIRCLE):
        read_file(path)


def test_a_spreadsheet_with_a_circle_is_refused():
    table = "Name\tBrings\nFever\tChill\nChill\t{}"
    assert [one.name for one in read(table.format("Blinded"), ConditionType)] == ["Fever", "Chill"]
    assert "without end" in " ".join(faults(table.format("Fever"), ConditionType))
