import sqlite3
from contextlib import closing

import pytest

from cran_desktop.app import paths
from cran_desktop.cli import export
from cran_desktop.cli.main import main
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import sqlite_files
from tests.storage.libraries import MID_FIGHT, describe, execute, library_of_format_1, put


@pytest.fixture
def out(tmp_path):
    return tmp_path / "another disk" / "copies"


def run(library, out):
    return main(["export", "--library", str(library), "--output", str(out)])


def packs(out):
    return {path.name: read_any(path) for path in out.iterdir()}


def test_each_campaign_gets_a_pack_of_its_own_which_later_runs_replace(campaigns, out, capsys):
    names = ["Marches", "Marches", "marches", "../CON: <a/b>?", "🐉" * 200]
    for name in [*names, "Deleted"]:
        campaigns.start(SYSTEMS["d100"], name, bare=True)
    campaigns.delete(campaigns.workspace.campaign.info)
    assert run(campaigns.library.path, out) == 0
    first = packs(out)
    assert sorted(pack.campaign.info.name for pack in first.values()) == sorted(names)
    assert len({name.casefold() for name in first}) == capsys.readouterr().out.count("Wrote ") == len(names)

    describe(campaigns.workspace, "Changed")
    assert run(campaigns.library.path, out) == 0
    assert packs(out).keys() == first.keys()
    assert [pack.campaign.info.description for pack in packs(out).values()].count("Changed") == 1


def test_by_default_it_exports_the_library_that_the_window_opens(start, out, monkeypatch):
    library = start(bare=True).library
    monkeypatch.setattr(paths, "data_folder", lambda: library.path.parent)
    assert main(["export", "--output", str(out)]) == 0
    assert [pack.whole for pack in packs(out).values()] == [True]


def test_a_library_of_format_1_is_exported_whole_and_left_as_it_is(tmp_path, out):
    path = library_of_format_1(tmp_path / "old")
    assert run(path, out) == 0
    ((lines,),) = execute(path, "SELECT count(*) FROM log WHERE NOT undone")
    assert sum(len(pack.lines) for pack in packs(out).values()) == lines
    assert (path.read_bytes(), list(path.parent.iterdir())) == (MID_FIGHT.read_bytes(), [path])


def test_it_exports_one_moment_while_the_app_goes_on_saving(campaigns, start, out, monkeypatch):
    start("cran", bare=True)
    start("d100", bare=True)
    write = export.export_whole_campaign

    def write_after_a_change(workspace, path):
        describe(campaigns.open(workspace.campaign.info), "Later")
        write(workspace, path)

    monkeypatch.setattr(export, "export_whole_campaign", write_after_a_change)
    assert run(campaigns.library.path, out) == 0
    assert [pack.campaign.info.description for pack in packs(out).values()] == ["", ""]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_bytes(b"S"), "cut short"),
        (lambda path: path.write_text("Dear diary. " * 100), "is damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "another program's database"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9000'"), "newer version"),
        (lambda path: execute(path, "UPDATE campaign SET deleted = 1"), "has no campaign"),
    ],
)
def test_a_library_that_cannot_be_exported_is_named_with_the_cause(start, out, capsys, spoil, cause):
    library = start(bare=True).library
    library.close()
    spoil(library.path)
    before = {path: path.read_bytes() for path in library.path.parent.iterdir()}
    assert run(library.path, out) == 1
    said = capsys.readouterr().err
    assert (cause in said, str(library.path) in said, out.exists()) == (True, True, False)
    assert {path: path.read_bytes() for path in library.path.parent.iterdir()} == before


def test_a_locked_library_is_refused(start, out, capsys, monkeypatch):
    monkeypatch.setattr(sqlite_files, "COPY_WAIT_SECONDS", 0)
    path = start(bare=True).library.path
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert run(path, out) == 1
    assert "another program has locked it" in capsys.readouterr().err


def test_an_output_that_is_no_folder_is_refused(start, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert run(start(bare=True).library.path, tmp_path / "file") == 1
    assert "cannot be made" in capsys.readouterr().err


def test_a_campaign_that_fails_does_not_stop_the_others(campaigns, out, capsys):
    for name in ("A", "B"):
        campaigns.start(SYSTEMS["cran"], name, bare=True)
    run(campaigns.library.path, out)
    blocked, other = sorted(out.iterdir())
    other.unlink()
    blocked.unlink()
    blocked.mkdir()
    assert run(campaigns.library.path, out) == 1
    assert ("“A” was not exported" in capsys.readouterr().err, other.exists()) == (True, True)


def test_what_cannot_be_read_is_named_and_fails_the_run(start, out, capsys):
    path = start(bare=True).library.path
    execute(path, "UPDATE record SET body = json_set(body, '$.at', 'many') WHERE id = 'press'")
    assert run(path, out) == 1
    assert ("Press" in capsys.readouterr().err, len(packs(out))) == (True, 1)


def test_a_sheet_whose_portrait_is_lost_is_exported_without_it(start, out):
    workspace = start(bare=True)
    put(workspace, workspace.system.sheet_type(id="ansa", name="Ansa", portrait="lost"))
    assert run(workspace.library.path, out) == 0
    (pack,) = packs(out).values()
    assert [(one.name, one.portrait) for one in pack.records] == [("Ansa", "")]
