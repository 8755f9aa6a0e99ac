"""What the GM writes stays out of all that is sent home, and goes whole with the whole campaign."""

import json

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.pack import pack_from
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.writings import WRITINGS, EveningNotes, GmNotes
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import exports
from cran_desktop.viewmodels.files.printing import PrintJob
from cran_desktop.viewmodels.session import handouts
from tests.pictures import photograph


def test_the_gms_writings_go_only_with_the_whole_campaign(start, preferences, tmp_path, monkeypatch):
    workspace = start("d100")
    with workspace.step("writing", ScreenLink()) as step:
        step.put(*(GmNotes(id=one.id, text="Hush") for one in workspace.sheets("party")))
        step.put(EveningNotes(id="1", name="Hush", story="Hush"))
    model = handouts.HandoutsModel(workspace, preferences, ScreenLink())
    model.add_picture(photograph().scaled(1200, 800), "Hush")

    home = exports.export_party(workspace, tmp_path)
    exports.export_players_pack(workspace, home / "players.cranpack")
    sent = [path.read_text("utf-8") for path in home.iterdir()]
    assert not any("Hush" in text for text in (*sent, PrintJob(workspace, preferences).markdown()))
    with pytest.raises(Refusal, match="none of the GM's notes"):
        pack_from(json.loads((home / "players.cranpack").read_bytes()) | {"gm_notes": [{"id": "a"}]})

    exports.export_whole_campaign(workspace, whole := tmp_path / "whole.cranpack")
    written = {one for kind in (*WRITINGS, Portrait) for one in workspace.everything(kind)}
    assert written <= {one for one in read_any(whole).records if isinstance(one, (*WRITINGS, Portrait))}

    monkeypatch.setattr(handouts, "MOST_MEGABYTES", 0)
    with pytest.raises(Refusal, match="Delete an old one"):
        model.add_picture(photograph())
