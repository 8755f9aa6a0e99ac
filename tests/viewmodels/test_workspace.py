import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.model.log import LogFilter, note, say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage import database, history
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.campaigns import Campaigns

HERE = ScreenLink("characters", "ansa")
ANSA = Character(id="ansa", name="Ansa")


@pytest.fixture
def workspace(start):
    return start(bare=True)


def put(workspace, record, text="", typing=""):
    with workspace.step(f"put {record.name}", HERE, typing) as step:
        step.put(record)
        step.say(*([note(text)] if text else []))


def party(workspace):
    return [heading.name for heading in workspace.headings(Sheet, "party")]


def log(workspace, **selection):
    return [written.line.text for written in workspace.lines(LogFilter(**selection))]


def test_undo_and_redo_work_across_a_restart_and_take_the_log_with_them(workspace, open_library):
    put(workspace, ANSA, "one")
    put(workspace, replace(ANSA, name="Bram"), "two")
    workspace.undo()
    reopened = Campaigns(open_library()).workspace
    assert (party(reopened), log(reopened)) == (["Ansa"], ["one"])
    reopened.redo()
    assert (party(reopened), log(reopened)) == (["Bram"], ["one", "two"])
    reopened.undo()
    reopened.undo()
    assert (party(reopened), log(reopened), reopened.history.to_undo) == ([], [], None)


def test_a_new_step_drops_what_could_be_redone(workspace):
    put(workspace, ANSA, "one")
    workspace.undo()
    put(workspace, replace(ANSA, name="Bram"), "two")
    workspace.undo()
    workspace.redo()
    assert (log(workspace), workspace.history.to_redo) == (["two"], None)


def test_typing_in_one_field_is_one_step(workspace):
    put(workspace, ANSA)
    for notes in ("S", "Sh", "She"):
        put(workspace, replace(ANSA, notes=notes), typing="notes")
    workspace.undo()
    assert workspace.get(Sheet, "ansa") == ANSA


def test_a_step_that_changes_nothing_is_no_step(workspace):
    put(workspace, ANSA)
    put(workspace, replace(ANSA))
    assert workspace.history.to_undo.number == 1


def test_an_undone_deletion_comes_back_in_its_place(workspace):
    order = [one.id for one in workspace.campaign.offered(Manoeuvre)]
    with workspace.step("delete", HERE) as step:
        step.delete(workspace.campaign.entries[order[0]])
    assert [one.id for one in workspace.campaign.offered(Manoeuvre)] == order[1:]
    workspace.undo()
    assert [one.id for one in workspace.campaign.offered(Manoeuvre)] == order


def test_lines_outlive_the_steps_that_can_be_undone(workspace, monkeypatch):
    monkeypatch.setattr(history, "UNDOABLE_STEPS", 3)
    for number in "12345":
        put(workspace, replace(ANSA, name=number), number)
    for _ in range(5):
        workspace.undo()
    put(workspace, ANSA, "new")
    assert log(workspace) == ["1", "2", "new"]


def about(text, sheet):
    return say(message("test", text), also_about=[sheet.person])


def test_lines_are_selected_by_who_is_in_them_and_by_secrecy(workspace):
    with workspace.step("talk", HERE) as step:
        step.say(about("hers", ANSA), about("his", Character(id="an%", name="ansa")))
        step.say(about("hidden", ANSA), secret=True)
    assert log(workspace, about="ansa") == ["hers", "hidden"]
    assert log(workspace, about="an%") == ["his"]
    assert log(workspace, public=True) == ["hers", "his"]


def test_a_locked_library_changes_nothing_and_says_so(monkeypatch, workspace, open_library):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    workspace = Campaigns(open_library()).workspace
    with closing(sqlite3.connect(workspace.library.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(database.LibraryFailure, match="another program has locked it"):
            put(workspace, ANSA, "lost")
    assert (party(workspace), log(workspace), workspace.history.to_undo) == ([], [], None)
    put(workspace, ANSA)
    assert party(workspace) == ["Ansa"]


def test_a_malformed_entry_is_named_and_the_rest_opens(workspace, open_library):
    with closing(sqlite3.connect(workspace.library.path, isolation_level=None)) as other:
        other.execute("UPDATE record SET body = json_set(body, '$.at', 'many') WHERE id = 'press'")
    reopened = Campaigns(open_library()).workspace
    assert "Press" in reopened.faults[0]
    assert reopened.campaign.entries.keys() == workspace.campaign.entries.keys() - {"press"}


def test_a_deleted_campaign_can_be_restored_and_a_copy_is_independent(campaigns, workspace):
    put(workspace, ANSA)
    original = workspace.campaign.info
    put(campaigns.copy(original, "Copy"), replace(ANSA, name="Bram"))
    campaigns.delete(original)
    assert [info.name for info in campaigns.listed()] == ["Copy"]
    assert party(campaigns.open(original)) == ["Ansa"]
    assert [info.name for info in campaigns.listed()] == [original.name, "Copy"]


def test_a_workspace_that_was_replaced_says_so_and_can_no_longer_write(campaigns, workspace, qtbot):
    put(workspace, ANSA)
    with qtbot.waitSignal(workspace.closed, timeout=0):
        successor = campaigns.open(workspace.campaign.info)
    for write in (lambda: put(workspace, replace(ANSA, name="Bram")), workspace.undo):
        with pytest.raises(Refusal, match="closed or reloaded"):
            write()
    assert party(successor) == ["Ansa"]
