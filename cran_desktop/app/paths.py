"""Where the user's own files are, for the window and the commands alike."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths

from cran_desktop.views import APP_NAME


def data_folder() -> Path:
    """The folder of the user's library, preferences and error log."""
    QCoreApplication.setApplicationName(APP_NAME)  # Qt names the folder after it.
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))


def library_path(given: Path | None) -> Path:
    """The library that `--library` means: that file, the one in that folder, or by default the user's own."""
    if given is None or given.is_dir():
        return (given or data_folder()) / "library.sqlite"
    return given
