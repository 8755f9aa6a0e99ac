"""From the command line to a window on a library."""

import gc
import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QEvent, QSettings, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from cran_desktop.app.single_instance import SingleInstance
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.views import APP_NAME

MS_TO_PAINT = 200


class Application(QApplication):
    """macOS names the files to open in events, not on the command line."""

    files_given = Signal(list)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.files_given.emit([Path(event.file())])
            return True
        return super().event(event)


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))


def launch(library_path: Path | None, files: list[Path]) -> int:
    app = Application(sys.argv)  # Given them, Qt on macOS does not report the same files again as events.
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("cran-desktop")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "cran-desktop.svg")))
    if library_path is None or library_path.is_dir():
        library_path = (library_path or data_folder()) / "library.sqlite"
    instance = SingleInstance(library_path)
    try:
        if not instance.claim(files):
            return 0
    except Refusal as refusal:
        QMessageBox.warning(None, APP_NAME, str(refusal))
        return 1
    try:
        return _run(app, instance, library_path, files)
    finally:
        instance.release()


def _run(app: Application, instance: SingleInstance, library_path: Path, files: list[Path]) -> int:
    # Loaded only now, so that a second start hands over at once. Nothing made at start-up is garbage, and a
    # collector that walked it all again later would stall a step.
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # It would search every installed package for them.
    from cran_desktop.app.error_reporter import ErrorReporter
    from cran_desktop.app.garbage import collect_garbage_in_this_thread
    from cran_desktop.viewmodels.preferences import Preferences
    from cran_desktop.views.shell.recovery import open_campaigns
    from cran_desktop.views.shell.window import MainWindow

    campaigns = open_campaigns(library_path)
    if campaigns is None:
        return 1
    with closing(campaigns.library):
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
        settings = QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
        error_reporter = ErrorReporter(data_folder() / "errors.log")
        sys.excepthook = error_reporter.report
        window = error_reporter.window = MainWindow(campaigns, Preferences(settings))
        for source in (instance.summoned, app.files_given):
            source.connect(window.come_forward)
        window.show()
        window.backup_schedule.begin()
        QTimer.singleShot(0, window, lambda: window.open_files(files))
        QTimer.singleShot(MS_TO_PAINT, window, lambda: Thread(target=_finish_loading).start())
        collect_garbage_in_this_thread()
        status = app.exec()
        window.backup_schedule.wait()
        return status


def _finish_loading() -> None:
    """Behind the open window, so that neither the start nor the first change waits for it."""
    from cran_desktop.storage.database import load_writer

    load_writer()
    gc.freeze()
