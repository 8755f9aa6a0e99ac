"""Importing maps into a campaign, off the window's thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.maps.map_edits import unused_name
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.maps.progress import Progress
from cran_desktop.viewmodels.maps.reading import ImportedMap, MapSource, read_source
from cran_desktop.viewmodels.workspace import Workspace

_POLL_MS = 40
# One for the whole app, since unpacking a large picture takes most of a gigabyte.
_THREAD = ThreadPoolExecutor(1, "map import")

Receiver = Callable[[ImportedMap], object]


@dataclass(frozen=True)
class ImportState:
    """The import under way: what is being done to which file, and how much of that is done."""

    text: str
    percent: int


@dataclass(frozen=True)
class _Job:
    title: str
    progress: Progress
    result: Future[ImportedMap]
    receive: Receiver


class MapImporter(QObject):
    """A workspace's imports, one after another. They end with it. Get it from `importer_of`."""

    advanced = Signal()  # The `state` may have changed.
    imported = Signal(ImportedMap)  # After its receiver has stored it.
    refused = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._jobs: deque[_Job] = deque()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        workspace.closed.connect(self.cancel)
        if app := QCoreApplication.instance():  # Or the app would linger until the thread had finished.
            app.aboutToQuit.connect(self.cancel)

    def start(self, source: MapSource, receive: Receiver) -> None:
        """Reads a map, and later calls `receive` with it on this thread. By then it has an id and a name of its own.

        Its picture is in the library, but the map is not: `receive` must store it in a step before it returns.
        """
        if self._workspace.campaign.info.for_player:
            raise Refusal("Maps belong to the GM's campaign, and this is a player's copy.")
        progress = Progress()
        title = source.name if isinstance(source, Path) else "The pasted picture"
        self._jobs.append(_Job(title, progress, _THREAD.submit(read_source, source, progress), receive))
        self._timer.start()
        self.advanced.emit()

    def state(self) -> ImportState | None:
        """None while nothing is being imported."""
        if not self._jobs:
            return None
        job = self._jobs[0]
        more = f" ({len(self._jobs) - 1} more to come)" if len(self._jobs) > 1 else ""
        return ImportState(f"{job.title}: {job.progress.stage}…{more}", round(100 * job.progress.share))

    def cancel(self) -> None:
        """Ends every import at once. Nothing of them is stored."""
        while self._jobs:
            self._jobs.pop().progress.cancel()
        self._poll()

    def finish(self) -> None:
        """Returns once every import has ended. It is for callers that have no event loop."""
        wait([job.result for job in self._jobs])
        self._poll()

    def _poll(self) -> None:
        try:
            while self._jobs and self._jobs[0].result.done():
                self._hand_over(self._jobs.popleft())
        finally:
            if not self._jobs:
                self._timer.stop()
            self.advanced.emit()

    def _hand_over(self, job: _Job) -> None:
        workspace = self._workspace
        try:
            read = job.result.result()
            if read.picture:
                workspace.library.add_picture(read.picture)
                pictures_of(workspace).forget_problem(read.picture.id)
            named = replace(read, map=read.map.but(id=new_id(), name=unused_name(workspace, read.map.name)))
            job.receive(named)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return
        if workspace.find(GroundMap, named.map.id):  # An encounter takes only the picture.
            self.imported.emit(named)


def importer_of(workspace: Workspace) -> MapImporter:
    """The workspace's one importer."""
    return workspace.findChild(MapImporter) or MapImporter(workspace)
