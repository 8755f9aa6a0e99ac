"""Files as each format wrote them. Those of a released one never change: a new format gets a new folder."""

import json
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing
from random import Random

import pytest
from pydantic_core import to_jsonable_python

from cran_desktop.cli.main import main
from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.documents import as_data
from cran_desktop.exchange.files.pack import correctable
from cran_desktop.exchange.files.packed_log import packed
from cran_desktop.rules.combat import play
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.records import Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.files import incoming_files
from cran_desktop.viewmodels.files.character_import import CharacterImport
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.saved_formats.coverage import fields_used, fields_within
from tests.saved_formats.rewrite import NAMES, SAVED
from tests.saved_formats.snapshot import record_types


def each(pattern):
    paths = sorted(SAVED.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=[f"{path.parent.name}/{path.name}" for path in paths])


def assert_whole(read, saved, place="the file"):
    """All that was saved is there. What was read may have keys that came later."""
    if isinstance(saved, dict):
        for key, value in saved.items():
            assert_whole(read[key], value, f"{place}, {key}")
    elif isinstance(saved, list):
        for one, value in zip(read, saved, strict=True):
            assert_whole(one, value, place)
    else:
        assert read == saved, place


def stored(workspace, shelf):
    records, faults = workspace.library.load(workspace.system, workspace.id, shelf)
    assert faults == []
    return [as_data(one) for one in records]


def assert_entries_whole(workspace, saved):
    """The campaign also has the entries that were built in since."""
    ids = {one["id"] for one in saved}
    assert_whole([one for one in stored(workspace, "entry") if one["id"] in ids], saved)


def assert_playable(workspace):
    (hero,) = workspace.sheets("party")
    assert hero.name == NAMES[workspace.system.key]
    assert workspace.find(Portrait, hero.portrait)
    scene = workspace.scene("ambush").with_combatant(hero.id, auto_defend=True)
    assert play.advance(scene, scene.fight.pending, Random(1), roll_all=True).fight.pending is None


@each("*.cranchar")
def test_a_character_opens_whole(path, campaigns):
    file, saved = read_any(path), json.loads(path.read_bytes())
    workspace = incoming_files.start_players_copy(campaigns, file.campaign)
    CharacterImport(workspace, file).apply()
    assert_whole(as_data(workspace.get(Sheet, file.sheet.id)), saved["character"])
    assert_whole(
        [as_data(workspace.campaign.entries[one["id"]]) for one in saved["entries"]], saved["entries"]
    )
    assert_whole(stored(workspace, "portrait"), saved["portraits"])
    assert_whole(stored(workspace, "version"), [*saved["ancestors"], {"clock": saved["clock"]}])
    assert workspace.campaign.info.house == saved["campaign"]["house"]


@each("*-players.cranpack")
def test_a_players_pack_opens_whole(path, campaigns):
    saved = json.loads(path.read_bytes())
    workspace = incoming_files.start_players_copy(campaigns, read_any(path).campaign)
    assert_entries_whole(workspace, saved["entries"])
    info = workspace.campaign.info
    assert_whole(as_data(info) | {"id": info.shared_id}, saved["campaign"])


@each("*-whole.cranpack")
def test_a_full_export_opens_whole(path, campaigns):
    saved = json.loads(path.read_bytes())
    workspace = incoming_files.add_whole_campaign(campaigns, read_any(path))
    assert_entries_whole(workspace, saved["entries"])
    for shelf in ("character", "portrait", "fight", "version"):
        assert_whole(stored(workspace, shelf), saved[f"{shelf}s"])
    assert_whole(stored(workspace, "map"), saved.get("maps", []))
    for picture in saved.get("pictures", []):
        assert workspace.library.picture(picture["id"]).content == b64decode(picture["base64"])
    lines = workspace.lines(LogFilter())
    if isinstance(saved["log"], list):
        assert_whole([as_data(one) for one in lines], saved["log"])
    else:
        assert_whole(
            to_jsonable_python(packed(lines, correctable(workspace.everything(Fight), lines))), saved["log"]
        )
    info = workspace.campaign.info
    assert_whole(as_data(info) | {"id": info.shared_id, "known_as": ""}, saved["campaign"])
    assert_playable(workspace)


@each("*-encounter.json")
def test_an_encounter_plays_as_it_did(path, capsys):
    assert main(["replay", "--json", str(path)]) == 0
    assert_whole(json.loads(capsys.readouterr().out), json.loads(path.read_bytes())["expect"])


@each("*library.sqlite")
def test_a_library_opens_whole_with_its_undo_history(path, tmp_path, open_library):
    (tmp_path / "library").mkdir()
    with closing(sqlite3.connect(shutil.copy(path, tmp_path / "library/library.sqlite"))) as saved:
        rows = saved.execute("SELECT campaign, shelf, body FROM record ORDER BY position").fetchall()
        lines = saved.execute("SELECT campaign, text FROM log ORDER BY number").fetchall()
    campaigns = Campaigns(open_library())
    assert {info.system for info in campaigns.listed()} == NAMES.keys()
    for info in campaigns.listed():
        workspace = campaigns.open(info)
        while workspace.history.to_undo:
            workspace.undo()
        assert workspace.lines(LogFilter()) == []
        while workspace.history.to_redo:
            workspace.redo()
        for shelf in {shelf for _, shelf, _ in rows}:
            bodies = [json.loads(body) for *key, body in rows if key == [info.id, shelf]]
            assert_whole(stored(workspace, shelf), bodies)
        assert [one.line.text for one in workspace.lines(LogFilter())] == [
            text for campaign, text in lines if campaign == info.id
        ]
        assert workspace.faults == []
        if not info.for_player:
            assert_playable(workspace)


def test_todays_samples_use_every_stored_field(tmp_path, open_library):
    stored_types = {StoredLogLine}
    used = set()
    for path in (SAVED / str(contents.VERSION)).glob("*library.sqlite"):
        (tmp_path / path.stem).mkdir()
        shutil.copy(path, tmp_path / path.stem / "library.sqlite")
        library = open_library(path.stem)
        for info in Campaigns(library).listed():
            system = SYSTEMS[info.system]
            stored_types |= record_types(system, Record)
            used |= set(fields_used(Campaigns(library).open(info).lines(LogFilter())))
            for shelf in {kind.shelf for kind in record_types(system, Record)}:
                used |= set(fields_used(library.load(system, info.id, shelf)[0]))
    unused = {field for kind in stored_types for field in fields_within(kind)} - used
    assert unused == set(), "Use them in rare_fields.py, and run `python -m tests.saved_formats.rewrite`."
