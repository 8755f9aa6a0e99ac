"""Making, reading and mistreating libraries, for tests."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from cran_desktop.storage.history import ScreenLink

MID_FIGHT = Path(__file__).parents[1] / "saved_formats" / "1" / "mid-fight.sqlite"


def execute(path, statement):
    """Runs SQL as another program would."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def library_of_format_1(folder):
    """The path of a new copy of a library that the first release left in mid-fight."""
    folder.mkdir(exist_ok=True)
    return Path(shutil.copyfile(MID_FIGHT, folder / "library.sqlite"))


def put(workspace, *records):
    with workspace.step("a change", ScreenLink()) as step:
        step.put(*records)


def describe(workspace, text):
    """One step, which changes the campaign's description."""
    put(workspace, replace(workspace.campaign.info, description=text))


def make_read_only(monkeypatch, path):
    """As the file's permissions would, were the tests never run by an administrator."""
    connect = sqlite3.connect
    access = os.access

    def connect_read_only(name, **options):
        if name == path:
            return connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_read_only)
    monkeypatch.setattr(
        os, "access", lambda name, *rest, **more: name != path and access(name, *rest, **more)
    )
