"""Asking for a file in the system's own dialog. Tests put their answers in place of Qt's two functions."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

_FOLDER = "folder_last_used"


def _folder(parent: QWidget) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(parent.window().property(_FOLDER) or documents)


def ask_to_save(parent: QWidget, title: str, name: str, suffix: str, kind: str) -> Path | None:
    """`name` is any text, such as a character's name; `suffix` is like ".md"; `kind` like "Markdown"."""
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name).strip(" .")[:60] or "Untitled"
    chosen, _ = QFileDialog.getSaveFileName(
        parent, title, str(_folder(parent) / f"{stem}{suffix}"), f"{kind} (*{suffix})"
    )
    if not chosen:
        return None
    parent.window().setProperty(_FOLDER, str(Path(chosen).parent))
    return Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)


def ask_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    """`kinds` is a Qt name filter, such as "Pictures (*.png *.jpg)"."""
    chosen, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder(parent)), f"{kinds};;All files (*)")
    if chosen:
        parent.window().setProperty(_FOLDER, str(Path(chosen[0]).parent))
    return [Path(one) for one in chosen]
