"""Entries that are built in reach campaigns that were made before them."""

import shutil
from pathlib import Path

import pytest

from cran_desktop.exchange.files import starters
from cran_desktop.exchange.files.differences import update_from
from cran_desktop.exchange.files.documents import read_json
from cran_desktop.exchange.files.pack import pack_from
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.campaign.entry_edits import EntryEdits
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.workspace import Workspace

FIRST_FORMAT = Path(__file__).parents[1] / "saved_formats" / "1"
FEINT = Manoeuvre(id="feint", name="Feint")


@pytest.fixture
def newly_built_in(monkeypatch):
    for system in SYSTEMS.values():
        starters.bare_campaign(system)  # Cached before the patch, which would otherwise outlive the test.
    real = starters._built_in
    monkeypatch.setattr(
        starters,
        "_built_in",
        lambda system: real(system) | ({"feint": FEINT} if system.key == "cran" else {}),
    )


def test_an_old_library_has_it_and_keeps_what_the_gm_does_to_it(newly_built_in, qapp, tmp_path):
    library = Library(Path(shutil.copy(FIRST_FORMAT / "library.sqlite", tmp_path)))
    info = next(one for one in Campaigns(library).listed() if one.system == "cran" and not one.for_player)
    workspace = Workspace(library, info)
    last_step = workspace.history.to_undo
    assert workspace.campaign.entries["feint"] == FEINT

    edits = EntryEdits(workspace, Manoeuvre)
    edits.edit("feint", "at", 3)
    edits.retire_or_bring_back("feint")
    kept = Workspace(library, info).campaign.entries["feint"]
    assert (kept.at, kept.offered) == (3, False)

    workspace.undo()
    workspace.undo()
    assert workspace.campaign.entries["feint"] == FEINT
    assert workspace.history.to_undo == last_step
    library.close()


def test_an_old_pack_does_not_take_it_from_a_player(newly_built_in):
    pack = pack_from(read_json(FIRST_FORMAT / "cran-players.cranpack"))
    assert update_from(pack, pack.campaign.with_entries([FEINT]), []).told == {}


@pytest.mark.parametrize("key", ["cran", "d100"])
def test_no_built_in_id_means_something_else_in_an_old_campaign(key):
    old = {row["id"] for row in read_json(FIRST_FORMAT / f"{key}-whole.cranpack")["entries"]}
    assert not old & starters._built_in(SYSTEMS[key]).keys()
