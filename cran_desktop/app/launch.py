"""From the command line to a window on a library."""

import gc
import sys
from contextlib import closing, suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from cran_desktop.app.garbage import collect_garbage_in_this_thread
from cran_desktop.app.paths import data_folder, library_path
from cran_desktop.app.single_instance import SingleInstance
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.views import APP_NAME


class Application(QApplication):
    """The Qt application. It passes on the files to open that macOS names in events, not on the command line."""

    files_given = Signal(list)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.files_given.emit([Path(event.file())])
            return True
        return super().event(event)


def launch(given_library: Path | None, files: list[Path]) -> int:
    """Opens the window on a library, or hands the files to the window that has it open. Returns the exit status."""
    app = Application(sys.argv)  # Given them, Qt on macOS does not report the same files again as events.
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("cran-desktop")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "cran-desktop.svg")))
    library = library_path(given_library)
    instance = SingleInstance(library)
    try:
        if not instance.claim(files):
            return 0
    except Refusal as refusal:
        QMessageBox.warning(None, APP_NAME, str(refusal))
        return 1
    try:
        return _run(app, instance, library, files)
    finally:
        instance.release()


def _run(app: Application, instance: SingleInstance, library: Path, files: list[Path]) -> int:
    # Loaded only now, so that a second start hands over sooner.
    from cran_desktop.app.error_reporter import ErrorReporter
    from cran_desktop.viewmodels.preferences import Preferences
    from cran_desktop.views.shell.recovery import open_campaigns
    from cran_desktop.views.shell.window import MainWindow

    campaigns = open_campaigns(library)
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
        gc.freeze()  # A collection that walked all that the start has loaded would stall a step.
        collect_garbage_in_this_thread()
        status = app.exec()
        window.backup_schedule.wait()
        return status
