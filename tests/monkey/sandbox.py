"""The real window on a library in a folder of its own, with chance, time and the outside world held still."""

import shutil
import sys
import threading
import time
import traceback
from contextlib import ExitStack, closing, contextmanager
from fnmatch import fnmatch
from pathlib import Path
from random import Random
from re import findall
from unittest.mock import patch
from uuid import UUID
from weakref import WeakSet

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer, QtMsgType, QVariantAnimation, qInstallMessageHandler
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from cran_desktop.runtime.workers import Workers
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.maps.importer import MapImporter
from cran_desktop.viewmodels.maps.picture_loader import PictureLoader
from cran_desktop.viewmodels.playtest.background import SimulationThread
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.kit.field_note import FieldNote
from cran_desktop.views.shell.window import MainWindow
from tests.outside import no_outside_world

LAPTOP = (1366, 740)
SIMULATED_FIGHTS = 3
# A timer this short is work in progress, and is waited for. A longer one fires only when the monkey pauses.
BRIEF_MS = 200
NEVER_MS = 3_600_000
LONGEST_SETTLING_SECONDS = 1
FROZEN_SECONDS = 15
LAYOUT_PASSES = 10  # A change of size climbs through nested layouts only a few at each pass.
# What Qt says of its platform without a display, and not of the app.
NO_DISPLAY = ("This plugin does not support", "QFontDatabase: Cannot find font directory")
# Those of a view-model are not among the window's children.
_jobs = WeakSet()


class Fault(AssertionError):
    """Something that the app did wrong."""


def settle(window, seconds=LONGEST_SETTLING_SECONDS):
    """Lets the window finish what it has begun. Says whether it did in good time."""
    deadline = time.monotonic() + seconds
    window.backup_schedule.wait()
    while True:
        began = time.thread_time()
        _finish_maps(window.campaigns.workspace)
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for _ in range(LAYOUT_PASSES):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if time.thread_time() - began > FROZEN_SECONDS:
            raise Fault(f"The window froze for more than {FROZEN_SECONDS} s of processor time.")
        is_working = any(isValid(job) and job.busy for job in _jobs) or _is_animating(window)
        if not is_working and not any(map(_is_work_in_progress, window.findChildren(QTimer))):
            return True
        if time.monotonic() > deadline:
            return False
        time.sleep(0.005)  # Unlike waiting in Qt, it lets a simulation's thread run.


def _finish_maps(workspace):
    """Waits for the threads that read maps, so that a map arrives at the same gesture in every run."""
    for kind in (MapImporter, PictureLoader) if workspace else ():
        if reader := workspace.findChild(kind):
            reader.finish()


def _is_animating(window):
    return any(one.state() == one.State.Running for one in window.findChildren(QVariantAnimation))


def _is_work_in_progress(timer):
    return timer.isActive() and timer.interval() <= BRIEF_MS and not isinstance(timer.parent(), FieldNote)


def close_all_in_front(window):
    while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        front.close()
        settle(window)


def dispose(window):
    """Deletes a window, without the question that closing it might ask."""
    window.backup_schedule.wait()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Sandbox:
    """The `window`, the `folder` that holds all that it writes, and the `complaints` of Python and Qt so far."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.files = folder / "files"
        self.files.mkdir(parents=True)
        self.settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)
        self.complaints = []
        self.window = None
        self._random = Random(seed)

    @contextmanager
    def running(self, restyles, saved_library=None):
        """Opens the window. Unless it `restyles`, a new theme or text size is not applied, which takes seconds."""
        path = self.folder / "library" / "library.sqlite"
        if saved_library:
            path.parent.mkdir()
            shutil.copyfile(saved_library, path)
        with ExitStack() as stack:
            stack.enter_context(self._listening())
            stack.enter_context(no_outside_world(self._save_as, self._to_open, str(self.files)))
            stack.enter_context(self._held_still())
            library = stack.enter_context(closing(Library(path)))
            campaigns = Campaigns(library)
            campaigns.switched.connect(lambda: self._load_dice(campaigns.workspace))
            others = set(QApplication.topLevelWidgets())
            self.window = MainWindow(campaigns, Preferences(self.settings))
            stack.callback(self._close, others)
            if not restyles:
                stack.enter_context(patch("cran_desktop.views.shell.window.apply_theme"))
            self.window.setProperty("folder_last_used", str(self.files))
            self.window.setWindowState(Qt.WindowState.WindowNoState)
            self.window.resize(*LAPTOP)
            self.window.show()
            yield self

    def _close(self, others):
        for window in QApplication.topLevelWidgets():
            if window not in others and window is not self.window:
                window.hide()
        dispose(self.window)
        QApplication.clipboard().clear()

    def _load_dice(self, workspace):
        if workspace:
            workspace.random.seed(self._random.random())

    def _save_as(self, suggested):
        return str(self.files / Path(suggested).name)

    def _to_open(self, name_filter):
        """One of the files that the monkey has saved, of a kind that is asked for if there is one."""
        saved = sorted(path for path in self.files.iterdir() if path.is_file())
        patterns = findall(r"\*\.\w+", name_filter)
        fitting = [path for path in saved if any(fnmatch(path.name, pattern) for pattern in patterns)]
        return [str(self._random.choice(fitting or saved))] if saved else []

    @contextmanager
    def _held_still(self):
        """Seeds the ids, stops the pause in typing from coming by itself, and keeps simulations tiny."""
        tallies = Workers.tallies

        def few_tallies(workers, setup, fights, *rest):
            return tallies(workers, setup, min(fights, SIMULATED_FIGHTS), *rest)

        start = ChunkedJob.start

        def start_in_sight(job, work):
            _jobs.add(job)
            start(job, work)

        with (
            patch.object(ChunkedJob, "start", start_in_sight),
            patch("cran_desktop.viewmodels.draft.uuid4", lambda: UUID(int=self._random.getrandbits(128))),
            patch("cran_desktop.views.kit.autosave.PAUSE_MS", NEVER_MS),
            patch("cran_desktop.viewmodels.playtest.background.SECONDS_ALONE", NEVER_MS),
            patch.object(Workers, "tallies", few_tallies),
        ):
            yield

    @contextmanager
    def _listening(self):
        def on_exception(kind, error, trace):
            self.complaints.append("".join(traceback.format_exception(kind, error, trace)))

        def on_message(kind, _, text):
            if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not text.startswith(NO_DISPLAY):
                self.complaints.append(f"Qt warns: {text}\n{''.join(traceback.format_stack(limit=6)[:-1])}")

        def on_lost_exception(lost):
            on_exception(lost.exc_type, lost.exc_value, lost.exc_traceback)

        simulate = SimulationThread._run

        def simulate_aloud(*arguments):
            """The window would only show the fault in a label."""
            try:
                simulate(*arguments)
            except Exception:
                on_exception(*sys.exc_info())

        earlier_handler = qInstallMessageHandler(on_message)
        try:
            with (
                patch.object(sys, "excepthook", on_exception),
                patch.object(sys, "unraisablehook", on_lost_exception),
                patch.object(threading, "excepthook", on_lost_exception),
                patch.object(SimulationThread, "_run", simulate_aloud),
            ):
                yield
        finally:
            qInstallMessageHandler(earlier_handler)
