"""A GM and a player who upgrade in the middle of an exchange. Release 1 wrote everything in release1/.

The GM imported `ready`, gave an award, gave a secret ability and took it away, and sent `from-the-table`. The player
bought two levels, spent 5 and sent `from-home`. The GM, who then found 30, has not yet opened that.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cran_desktop.exchange.files.any_file import any_from
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.equipment import Gear
from tests.kit import Hands
from tests.post import told
from tests.saved_formats.rewrite import SAVED

RELEASE_1 = Path(__file__).parent / "release1"


@pytest.fixture
def gm(person, tmp_path):
    (tmp_path / "gm").mkdir()
    shutil.copy(RELEASE_1 / "library.sqlite", tmp_path / "gm")
    return person("gm", "brother-odo")


@pytest.fixture
def player(person):
    player = person("player", "brother-odo")
    player.join(RELEASE_1 / "players.cranpack")
    player.receive(RELEASE_1 / "from-the-table.cranchar")
    return player


def test_the_file_from_home_merges_and_a_rejected_purchase_takes_its_line_of_history_along(gm):
    model = gm.receive(RELEASE_1 / "from-home.cranchar", Priest="ours")
    assert list(told(model)) == ["Priest", "Physician", "Money"]
    assert gm.sheet.money == 12 + 30 - 5
    assert [line.text for line in gm.sheet.history[-2:]] == [
        "Physician 2 → 3",
        "Not accepted by the GM: Priest",
    ]
    assert "Priest 2 → 3" not in [line.text for line in gm.sheet.history]


def test_the_file_from_home_merges_with_deals_that_were_made_after_the_upgrade(gm):
    gm.put(Gear(id="rope", name="Rope", price=4))
    Hands(gm.workspace, gm.who).buy("rope")
    gm.receive(RELEASE_1 / "from-home.cranchar")
    assert (gm.sheet.money, gm.item("rope").quantity) == (12 + 30 - 4 - 5, 1)


def test_a_ready_character_that_was_imported_before_the_upgrade_is_known_again(gm):
    assert gm.look_at(RELEASE_1 / "ready.cranchar").merge.is_old


def test_a_player_who_opens_the_same_ready_character_after_the_upgrade_shares_its_past(gm, person):
    player = person("player", "brother-odo")
    player.join(RELEASE_1 / "players.cranpack")
    player.receive(RELEASE_1 / "ready.cranchar")
    player.earn(-2)
    assert told(gm.look_at(player.send())) == {"Money": "42 → 40 (−2)"}


@pytest.mark.parametrize(("system", "digest"), [("cran", "65db0b95e2408d84"), ("d100", "305eae37abd78a02")])
def test_a_file_with_no_clock_gets_the_one_that_release_1_gave_it(system, digest):
    data = json.loads((SAVED / "1" / f"{system}.cranchar").read_bytes())
    del data["clock"], data["ancestors"]
    assert any_from(data).clock == {digest: 0}
    data["character"]["conditions"][0]["each_turn"] = [{"dice": "1d6"}]
    assert any_from(data).clock != {digest: 0}


def test_lines_of_history_that_differ_only_in_having_a_message_are_the_same(gm, player):
    said = [
        replace(line, message=message("log.note", "{text}", text=line.text)) for line in player.sheet.history
    ]
    player.edit(history=tuple(said))
    before = gm.sheet
    assert told(gm.receive(player.send())) == {}
    assert gm.sheet == before


def test_a_secret_in_an_old_line_of_history_stays_at_the_table_and_makes_no_change(gm, player):
    path = gm.send()
    assert "hush" not in path.read_text(encoding="utf-8").lower()
    assert "loses something" in path.read_text(encoding="utf-8")
    assert list(told(player.receive(path))) == ["Money"]
    before = gm.sheet
    assert told(gm.receive(player.send())) == {}
    assert gm.sheet == before
