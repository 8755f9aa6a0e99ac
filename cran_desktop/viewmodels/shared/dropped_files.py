"""The files in a drop or a paste."""

from pathlib import Path

from PySide6.QtCore import QMimeData


def files_in(offered: QMimeData) -> list[Path]:
    """The files on this computer that are dragged or copied. Web addresses are left out."""
    return [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
