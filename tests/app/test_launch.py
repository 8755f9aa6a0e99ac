import os
import subprocess
import sys
from pathlib import Path

import pytest

from cran_desktop.app import single_instance
from cran_desktop.app.single_instance import SingleInstance
from cran_desktop.rules.core.errors import Refusal

# In place of the event loop: says whether any thread may collect garbage, and how many threads there are.
PROGRAM = """
import gc, pathlib, sys, threading
from cran_desktop.app.main import main
from cran_desktop.app import launch

launch.Application.exec = lambda _: print(gc.isenabled(), threading.active_count()) or 0
launch.data_folder = lambda: pathlib.Path(sys.argv[-1]).parent
sys.exit(main(sys.argv[1:]))
"""


def test_the_window_opens_with_no_other_thread_and_leaves_garbage_to_its_own(start):
    command = [sys.executable, "-c", PROGRAM, "--library", start(bare=True).library.path]
    ended = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120
    )
    assert (ended.returncode, ended.stdout.split()) == (0, ["False", "1"]), ended.stderr


@pytest.mark.parametrize(
    "content",
    ["", "\0" * 60, f"{os.getpid()}\nanother app\nanother computer\n"],
    ids=["empty", "zeros", "another computer"],
)
def test_a_lock_file_that_nobody_holds_does_not_block_the_start(qapp, tmp_path, monkeypatch, content):
    monkeypatch.setattr(single_instance, "PATIENCE_MS", 0)
    instance = SingleInstance(tmp_path / "library.sqlite")
    Path(instance._lock.fileName()).write_text(content)
    assert instance.claim([])
    instance.release()


def test_the_lock_of_a_window_that_does_not_answer_is_not_taken_from_it(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(single_instance, "PATIENCE_MS", 0)
    first = SingleInstance(tmp_path / "library.sqlite")
    assert first.claim([])
    first._server.close()
    with pytest.raises(Refusal, match="does not answer"):
        SingleInstance(tmp_path / "library.sqlite").claim([])
    first.release()
