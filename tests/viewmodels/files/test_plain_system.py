"""A system that registers nothing of its own still prints, merges and starts a campaign."""

import json
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.any_file import any_from
from cran_desktop.exchange.files.starters import starter_records
from cran_desktop.exchange.interface.system import ExchangeSystem
from cran_desktop.exchange.printouts import papers
from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.systems import REGISTRY, Registration
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.draft import new_id
from tests.post import told


def test_the_defaults_print_and_merge_any_sheet(pair, monkeypatch):
    gm, player = pair("d100")
    monkeypatch.setitem(REGISTRY, "d100", Registration(ExchangeSystem))
    player.edit(damage=3, money=player.sheet.money - 2)
    gm.earn(10)
    assert list(told(gm.receive(player.send()))) == ["Money", "Damage"]
    assert (gm.sheet.damage, gm.sheet.money) == (3, player.sheet.money + 10)
    sheet = markdown_of([papers.character_sheet(gm.campaign, gm.sheet)])
    assert all(words in sheet for words in ("# Winnie Lau", "Endurance", "Taken: 3", "## Gear"))
    others = [papers.blank_sheet(gm.campaign), papers.party_summary(gm.campaign, [gm.sheet])]
    assert "Key numbers" in markdown_of([*others, papers.rules_reference(gm.campaign)])
    with pytest.raises(Refusal, match="has no encounter files"):
        any_from({"system": "d100", "combatants": []})


def test_a_starter_folder_needs_only_its_campaign(tmp_path, monkeypatch):
    (tmp_path / "campaign.json").write_text(json.dumps({"id": "c", "name": "Small", "system": "small"}))
    monkeypatch.setitem(REGISTRY, "small", Registration(ExchangeSystem, tmp_path))
    (info,) = starter_records(replace(SYSTEMS["d100"], key="small"), new_id)
    assert info.name == "Small"
