"""A library that the first release left in mid-fight, with steps to undo and to redo."""

import json
from random import Random

import pytest

from cran_desktop.cli.replay_wording import text_of
from cran_desktop.exchange.files.documents import as_data
from cran_desktop.rules.combat import play
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups
from cran_desktop.storage.failures import LibraryUnwritable
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.saved_formats.test_saved_formats import assert_whole
from tests.storage.libraries import MID_FIGHT, describe, execute, library_of_format_1, make_read_only

# What that release itself showed and did.
THEN = json.loads(MID_FIGHT.with_suffix(".json").read_bytes())
each_system = pytest.mark.parametrize("system", THEN)


@pytest.fixture
def path(tmp_path):
    return library_of_format_1(tmp_path / "library")


@pytest.fixture
def workspace(path, open_library, system):
    campaigns = Campaigns(open_library())
    return campaigns.open(next(info for info in campaigns.listed() if info.system == system))


def scene_of(workspace):
    (heading,) = workspace.headings(Fight, "running")
    return workspace.scene(heading.id)


def health(scene):
    return {sheet.name: scene.vitals(sheet.id).word for sheet in scene.sheets.values()}


@each_system
def test_wounds_and_the_log_are_as_they_were(workspace, system):
    assert health(scene_of(workspace)) == THEN[system]["health"]
    lines = [one.line for one in workspace.lines(LogFilter())]
    assert [[line.text, line.detail] for line in lines] == THEN[system]["log"]
    assert not any(line.sentences for line in lines)


@each_system
def test_the_half_finished_attack_ends_as_it_would_have(workspace, system):
    scene = scene_of(workspace)
    assert scene.fight.pending.given
    for combatant in scene.fight.combatants:
        scene = scene.with_combatant(combatant.id, auto_defend=True)
    ended = play.advance(scene, scene.fight.pending, Random(1), roll_all=True)
    assert text_of(ended.log[0].line) == THEN[system]["the attack ends"]


@each_system
def test_undo_and_redo_reach_across_the_upgrade(workspace, system):
    history = workspace.history
    assert history.to_redo
    while history.to_redo:
        workspace.redo()
    describe(workspace, "After the upgrade")
    workspace.undo()
    for step in THEN[system]["steps, the last first"]:
        assert (history.to_undo.name, len(workspace.lines(LogFilter()))) == (step["name"], step["lines"])
        workspace.undo()
        for shelf, record_id, before in step["before"]:
            found = workspace.find({"fight": Fight, "character": Sheet}[shelf], record_id)
            assert_whole(found and as_data(found), before)
    assert (history.to_undo, workspace.faults) == (None, [])


def test_the_backup_before_the_upgrade_is_a_file_that_the_first_release_can_restore(path, open_library):
    open_library()
    (backup,) = backups.listed(path)
    assert backup.path.match("????-??-?? ??.??.?? before an upgrade*.sqlite")
    for table in ("alembic_version", "record", "change", "log"):
        assert execute(backup.path, f"SELECT * FROM {table}") == execute(MID_FIGHT, f"SELECT * FROM {table}")


@pytest.mark.parametrize("obstacle", ["read-only", "no room for a backup"])
def test_a_library_that_cannot_be_upgraded_opens_for_reading(path, open_library, monkeypatch, obstacle):
    if obstacle == "read-only":
        make_read_only(monkeypatch, path)
    else:
        backups.folder_of(path).write_text("A file is in the folder's way.")
    campaigns = Campaigns(open_library())
    for info in campaigns.listed():
        assert health(scene_of(campaigns.open(info))) == THEN[info.system]["health"]
    with pytest.raises(LibraryUnwritable, match="only for reading"):
        campaigns.start(SYSTEMS["cran"], bare=True)
    assert path.read_bytes() == MID_FIGHT.read_bytes()
