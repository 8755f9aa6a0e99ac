import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer

from cran_desktop.cli import self_test
from cran_desktop.cli.main import main
from cran_desktop.cli.self_test import shipped, simulation
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.runtime.workers import Workers
from cran_desktop.storage import schema


def test_it_passes_with_no_display_and_leaves_nothing_behind(tmp_path):
    ignored = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_DATA_HOME", "XDG_CONFIG_HOME")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    environment |= dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path))
    command = [sys.executable, "-m", "cran_desktop.cli", "self-test"]
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count("ok  ") == len(self_test.CHECKS)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and "fontconfig" not in path.parts]


@pytest.fixture
def failure_of(qapp, monkeypatch, capsys):
    """Runs one check alone, which must fail, and returns what was printed."""

    def run(name, check=None):
        monkeypatch.setattr(self_test, "CHECKS", {name: check or self_test.CHECKS[name]})
        assert main(["self-test"]) == 1
        printed = capsys.readouterr()
        assert f"The self-test failed: {name}." in printed.err
        return printed.out

    return run


def test_missing_migrations_fail_it(failure_of, monkeypatch, tmp_path):
    monkeypatch.setattr(schema, "MIGRATIONS", tmp_path / "absent")
    assert "absent" in failure_of("Migrations")


def test_missing_pictures_fail_it(failure_of, monkeypatch, tmp_path):
    monkeypatch.setattr(shipped, "RESOURCES", tmp_path)
    assert "icon is blank" in failure_of("Pictures and fonts")


def test_workers_that_never_start_fail_it(failure_of, monkeypatch):
    monkeypatch.setattr(Workers, "_start", lambda _: None)
    monkeypatch.setattr(simulation, "_PATIENCE_SECONDS", 0)

    def check(sandbox):
        sandbox.window.campaigns.start(SYSTEMS["d100"])
        return simulation.worker_processes(sandbox)

    assert "do not start" in failure_of("Worker processes", check)


def test_an_error_inside_a_slot_fails_it(failure_of):
    def check(_sandbox):
        QTimer.singleShot(0, lambda: 1 / 0)
        return "seemed fine"

    assert "ZeroDivisionError" in failure_of("Slots", check)
