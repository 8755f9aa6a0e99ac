"""From the command line to a window on a library."""

import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from cran_desktop.paths import RESOURCES
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.campaigns import Campaigns
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.shell.window import APP_NAME, MainWindow


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))


def launch(library_path: Path | None, files: list[Path]) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("cran-desktop")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "cran-desktop.svg")))
    preferences = Preferences(QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat))
    with closing(Library(library_path or data_folder() / "library.sqlite")) as library:
        window = MainWindow(Campaigns(library), preferences)
        window.show()
        window.open_files(files)
        return app.exec()
