import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage import sqlite_files
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.refused_texts import RefusedTexts, TextPlace
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.save_status import SaveState, SaveStatus
from cran_desktop.viewmodels.workspace import Workspace

SAVED = SaveState("All changes saved")


@pytest.fixture(autouse=True)
def no_wait_for_locks(monkeypatch):
    monkeypatch.setattr(sqlite_files, "LOCK_WAIT_SECONDS", 0)


@pytest.fixture
def refused():
    return RefusedTexts()


@pytest.fixture
def status(qapp, start, campaigns, refused):
    start()
    made = SaveStatus(campaigns, BackupSchedule(campaigns), refused)
    made.follow_campaign()
    campaigns.switched.connect(made.follow_campaign)
    return made


@contextmanager
def locked(workspace):
    with closing(sqlite3.connect(workspace.library.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def write_notes(workspace, number, notes, typing=True):
    sheet = workspace.sheets("party")[number]
    with workspace.step(f"notes {number}", ScreenLink(), sheet.id if typing else "") as step:
        step.put(replace(sheet, notes=notes))


def stored_notes(workspace):
    fresh = Workspace(workspace.library, workspace.campaign.info)
    return [sheet.notes for sheet in fresh.sheets("party")[:2]]


def test_typing_waits_while_the_library_is_locked_and_is_then_stored_in_order(status, campaigns):
    workspace = campaigns.workspace
    warnings = []
    status.warned.connect(warnings.append)
    before = stored_notes(workspace)
    with locked(workspace):
        write_notes(workspace, 0, "Owes")
        write_notes(workspace, 0, "Owes Bram")
        write_notes(workspace, 1, "Is owed")
        status.try_again()
        assert [(one.title, one.text) for one in status.unsaved()] == [
            ("Notes 0", "Owes Bram"),
            ("Notes 1", "Is owed"),
        ]
        assert status.state.is_warning
        assert ["another program has locked it" in one for one in warnings] == [True]
    status.try_again()
    assert (status.state, stored_notes(workspace)) == (SAVED, ["Owes Bram", "Is owed"])
    workspace.undo()
    workspace.undo()
    assert (stored_notes(workspace), workspace.history.to_undo) == (before, None)


def test_no_other_step_overtakes_typing_that_waits(status, campaigns):
    workspace = campaigns.workspace
    with locked(workspace):
        write_notes(workspace, 0, "Typed")
        for refused_step in (workspace.undo, lambda: write_notes(workspace, 1, "Clicked", typing=False)):
            with pytest.raises(Refusal, match="locked"):
                refused_step()
        assert workspace.sheets("party")[1].notes != "Clicked"
    write_notes(workspace, 1, "Clicked", typing=False)
    assert (status.state, stored_notes(workspace)) == (SAVED, ["Typed", "Clicked"])
    assert workspace.history.to_undo.name == "notes 1"


def test_discarding_shows_again_what_the_library_has(status, campaigns, refused):
    workspace = campaigns.workspace
    sheet = workspace.sheets("party")[0]
    refused.keep(TextPlace("Description", sheet.id), "Endless", "Too long.")
    with locked(workspace):
        write_notes(workspace, 0, "Typed")
    status.discard()
    status.try_again()
    assert (status.state, workspace.get(Sheet, sheet.id), workspace.history.to_undo) == (SAVED, sheet, None)


def test_what_is_unsaved_when_its_campaign_closes_is_kept_to_be_copied(status, campaigns, refused):
    workspace = campaigns.workspace
    refused.keep(TextPlace("Description", "someone"), "Endless", "Too long.")
    with locked(workspace):
        write_notes(workspace, 0, "Typed")
        campaigns.open(workspace.campaign.info)
    assert [one.text for one in status.unsaved()] == ["Endless", "Typed"]
    assert "campaign was closed" in status.state.text
    assert not refused.texts
