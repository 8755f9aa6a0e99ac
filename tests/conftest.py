"""Fixtures for every test. Nothing here touches the user's own folders."""

import gc
import os
from random import Random

import pytest
import sqlmodel  # noqa: F401 (before PySide, as in the launcher)
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtGui import QGuiApplication

from cran_desktop.app.garbage import collect_what_is_due
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shell.window import MainWindow

QStandardPaths.setTestModeEnabled(True)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.disable()


@pytest.fixture(autouse=True)
def _garbage_collected_in_this_thread():
    """As the launcher has it, with the end of each test in the place of its timer."""
    yield
    collect_what_is_due()


@pytest.fixture(autouse=True)
def _clipboard_left_empty():
    """What Paste does in one test must not hang on which ran before it."""
    yield
    if QGuiApplication.instance():
        QGuiApplication.clipboard().clear()


@pytest.fixture
def open_library(tmp_path):
    """Opens a library by name. Opening the same name again is a restart."""
    opened = {}

    def open_one(name="library"):
        if name in opened:
            opened[name].close()
        opened[name] = Library(tmp_path / name / "library.sqlite")
        return opened[name]

    yield open_one
    for library in opened.values():
        library.close()


@pytest.fixture
def campaigns(open_library):
    return Campaigns(open_library())


@pytest.fixture
def start(campaigns):
    """`start("d100")` opens that starter campaign, with seeded dice."""

    def start_one(system="cran", bare=False):
        workspace = campaigns.start(SYSTEMS[system], bare=bare)
        workspace.random = Random(1)
        return workspace

    return start_one


@pytest.fixture
def preferences(tmp_path):
    return Preferences(QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat))


@pytest.fixture
def open_window(qtbot, open_library, preferences):
    """Opens the window on a library, at a laptop's size. Opening the same name again is a restart."""
    opened = {}

    def open_one(name="library", campaigns=None):
        if name in opened:
            opened[name].close()
        window = opened[name] = MainWindow(campaigns or Campaigns(open_library(name)), preferences)
        qtbot.addWidget(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_one


@pytest.fixture
def window(open_window, campaigns):
    """On the same library as `start`: call that, then `window.reveal(Place("fight"))` for a screen."""
    return open_window(campaigns=campaigns)
