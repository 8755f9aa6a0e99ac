import os
from pathlib import Path

import pytest

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.rules.core.errors import Refusal


def test_a_file_is_drafted_in_its_own_folder_whose_rights_it_then_has(tmp_path, monkeypatch):
    drafts = []
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", lambda draft, path: drafts.append(draft) or replace(draft, path))
    write_atomically(path := tmp_path / "odo.cranchar", b"new")
    assert [one.parent for one in drafts] == [tmp_path]
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"new")


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "odo.cranchar").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Refusal, match=r"odo\.cranchar: No space left"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
