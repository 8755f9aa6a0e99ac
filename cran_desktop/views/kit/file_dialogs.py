"""Asking for a file in the system's own dialog. Tests put their answers in place of Qt's functions."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from cran_desktop.rules.core.text import file_stem
from cran_desktop.views.kit.layout import outermost

_FOLDER = "folder_last_used"  # Kept by the main window, for its dialogs too.


def _folder(parent: QWidget) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(outermost(parent).property(_FOLDER) or documents)
    # Given a folder that is not there, Qt would open in the one that the app was started from.
    return folder if folder.is_dir() else Path.home()


def ask_to_save(parent: QWidget, title: str, name: str, suffix: str, kind: str) -> Path | None:
    """Asks where to save. `name` is any text, `suffix` is like ".md", and `kind` like "Markdown"."""
    chosen, _ = QFileDialog.getSaveFileName(
        parent, title, str(_folder(parent) / f"{file_stem(name)}{suffix}"), f"{kind} (*{suffix})"
    )
    if not chosen:
        return None
    outermost(parent).setProperty(_FOLDER, str(Path(chosen).parent))
    return Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)


def ask_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    """Asks for files to open. `kinds` is a Qt name filter, such as "Pictures (*.png *.jpg)"."""
    chosen, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder(parent)), f"{kinds};;All files (*)")
    if chosen:
        outermost(parent).setProperty(_FOLDER, str(Path(chosen[0]).parent))
    return [Path(one) for one in chosen]


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    if chosen := QFileDialog.getExistingDirectory(parent, title, str(_folder(parent))):
        outermost(parent).setProperty(_FOLDER, chosen)
    return Path(chosen) if chosen else None
