"""The campaign's foes, read a few at a time so that thousands do not hold up the window."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace

READ_AT_ONCE = 100
_READ_IN_A_SLICE = 20


class FoeLoader(QObject):
    """Gives the first foes at once, and all of them after it has sent `loaded`."""

    loaded = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._read: set[str] = set()
        self._job = ChunkedJob(self)
        self._job.finished.connect(self.loaded)
        workspace.closed.connect(self.stop)

    def foes(self) -> list[Sheet]:
        """The foes that have been read, in the campaign's order. Asking starts the reading of the others."""
        ids = [one.id for one in self._workspace.headings(Sheet, "foe")]
        if not self._job.busy:
            unread = [one for one in ids if one not in self._read]
            self._read.update(unread[:READ_AT_ONCE])
            if unread[READ_AT_ONCE:]:
                self._job.start(self._read_in_slices(unread[READ_AT_ONCE:]))
        return self._workspace.find_all(Sheet, [one for one in ids if one in self._read])

    def stop(self) -> None:
        self._job.stop()

    def _read_in_slices(self, ids: list[str]) -> Iterator[float]:
        for start in range(0, len(ids), _READ_IN_A_SLICE):
            some = ids[start : start + _READ_IN_A_SLICE]
            self._workspace.find_all(Sheet, some)
            self._read.update(some)
            yield start / len(ids)
