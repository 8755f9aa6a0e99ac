import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import event

from cran_desktop.rules.combat.fight import Combatant, Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Amount, Aside, Named, message
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.model.log import LogFilter, note, say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage import history, recent_lines, sqlite_files
from cran_desktop.storage.failures import LibraryFailure
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.storage.libraries import execute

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
    monkeypatch.setattr(sqlite_files, "LOCK_WAIT_SECONDS", 0)
    workspace = Campaigns(open_library()).workspace
    with closing(sqlite3.connect(workspace.library.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LibraryFailure, match="another program has locked it"):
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


def test_a_line_keeps_its_typed_arguments_and_brief_arithmetic_across_a_restart(workspace, open_library):
    curse = Named("curse", "Curse 2", secret=True)
    sentence = message(
        "test.hit",
        "{who} hits {all} for {harm}.",
        "{who} hits.",
        who=ANSA.person,
        all=(curse, 2.5),
        harm=Amount(3, "x"),
    )
    line = say(sentence, arithmetic=[message("test.sum", "7{terms}", terms=Aside("3 + 4"))], tone="harm")
    with workspace.step("a blow", HERE) as step:
        step.say(line)
    (stored,) = Campaigns(open_library()).workspace.lines(LogFilter())
    assert (stored.line, stored.line.brief) == (line.rendered(), "7")


@pytest.mark.parametrize("damage", ["sentences = '[{'", "about = '[5]'", "about = ''", "tone = 'plaim'"])
def test_a_spoilt_line_is_read_as_a_secret(workspace, open_library, damage):
    put(workspace, ANSA, "Still here")
    with closing(sqlite3.connect(workspace.library.path, isolation_level=None)) as other:
        other.execute(f"UPDATE log SET {damage}")
    (stored,) = Campaigns(open_library()).workspace.lines(LogFilter())
    assert (stored.line.text, stored.line.tone, stored.secret) == ("Still here", "plain", True)


def test_a_step_reads_no_record_that_it_has_just_written_and_screens_follow_the_log_with_no_query(workspace):
    for name in ("Ansa", "Anna"):
        put(workspace, replace(ANSA, name=name), name)
    workspace.lines(LogFilter(evening=1), 2)
    statements = []
    with workspace.library.database.reading() as session:
        event.listen(session.bind, "before_cursor_execute", lambda *call: statements.append(call[2]))
    put(workspace, replace(ANSA, name="Bram"), "Bram")
    assert [one.line.text for one in workspace.lines(LogFilter(evening=1), 2)] == ["Anna", "Bram"]
    assert [one.split()[1] for one in statements if one.startswith("SELECT")] == ["max(log.number)"]


def test_a_step_of_a_fight_of_forty_stores_a_few_kilobytes(workspace):
    crowd = tuple(Combatant(id=f"{number:016}", side="Foes") for number in range(40))
    for round_number in (1, 2):
        put(workspace, Fight(id="brawl", name="Brawl", combatants=crowd, round=round_number))
    query = "SELECT max(length(body)) FROM {} WHERE id = 'brawl'"
    sizes = [execute(workspace.library.path, query.format(table))[0][0] for table in ("record", "change")]
    assert sum(sizes) < 3000


def test_the_last_lines_stay_right_through_more_undos_than_are_kept_in_memory(workspace, monkeypatch):
    monkeypatch.setattr(recent_lines, "_SPARE_LINES", 1)
    texts = list("abcdef")

    def last_two():
        return [one.line.text for one in workspace.lines(LogFilter(), 2)]

    for done, text in enumerate(texts, 1):
        put(workspace, ANSA, text)
        assert last_two() == texts[:done][-2:]
    for done in reversed(range(len(texts))):
        workspace.undo()
        assert last_two() == texts[:done][-2:]
    workspace.redo()
    assert last_two() == ["a"]


def test_undo_brings_back_what_another_history_of_the_campaign_stored(workspace):
    put(workspace, ANSA)
    other = history.History(workspace.library.database, workspace.id)
    other.commit("renaming", HERE, {("character", "ansa"): replace(ANSA, name="Bram")}, goes_on=True)
    put(workspace, replace(ANSA, name="Cora"))
    workspace.undo()
    assert party(workspace) == ["Bram"]


def test_the_campaign_that_stays_open_through_a_reload_is_the_one_for_the_next_start(campaigns, workspace):
    other = campaigns.start(workspace.system, bare=True)
    campaigns.library.mark_opened(workspace.id)
    campaigns.reload()
    assert campaigns.workspace.id == other.id
    assert campaigns.library.campaigns()[0].info.id == other.id
