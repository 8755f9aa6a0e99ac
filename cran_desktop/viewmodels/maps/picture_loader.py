"""Stored pictures made ready to draw, off the window's thread, once for all the windows that show them."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.maps.images import ready_to_draw
from cran_desktop.viewmodels.maps.progress import Cancelled, Progress
from cran_desktop.viewmodels.workspace import Workspace

_POLL_MS = 20
_ALWAYS_KEPT = 2  # The fight's, and the one on the Maps page.
_MOST_BYTES = 200 * 2**20
_THREAD = ThreadPoolExecutor(1, "map pictures")


class PictureLoader(QObject):
    """A workspace's decoded pictures, of which those last asked for are kept. Get it from `pictures_of`."""

    loaded = Signal(str)  # With the id of a picture that is worth asking for again.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._ready: dict[str, Picture] = {}  # The one last asked for comes last.
        self._loading: dict[str, tuple[Future[Picture], Progress]] = {}
        self._problems: dict[str, str] = {}
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        workspace.closed.connect(self._end)

    def picture(self, picture_id: str) -> Picture | None:
        """The picture, or None while it is not ready, in which case loading begins."""
        if picture_id in self._ready:
            self._ready[picture_id] = self._ready.pop(picture_id)
            return self._ready[picture_id]
        if picture_id and picture_id not in self._loading and not self._workspace.is_closed:
            self._begin(picture_id)
        return None

    def problem(self, picture_id: str) -> str:
        """Why a picture that was asked for cannot be shown, if that is so."""
        return self._problems.get(picture_id, "")

    def forget_problem(self, picture_id: str) -> None:
        """Has it looked for again, since an import has just brought it."""
        if self._problems.pop(picture_id, ""):
            self.loaded.emit(picture_id)

    def finish(self) -> None:
        """Returns once what is loading has ended. It is for callers that have no event loop."""
        wait([result for result, _ in self._loading.values()])
        self._poll()

    def _begin(self, picture_id: str) -> None:
        if picture_id in self._problems:
            return
        try:
            picture = self._workspace.library.picture(picture_id)
        except Refusal as refusal:
            self._problems[picture_id] = str(refusal)
            return
        if picture is None:
            self._problems[picture_id] = "The map's picture is missing. Add its file again to bring it back."
            return
        # Someone who runs down a list of maps waits only for the last. Whoever still wants another asks again.
        for _, earlier in self._loading.values():
            earlier.cancel()
        progress = Progress()
        self._loading[picture_id] = (_THREAD.submit(ready_to_draw, picture, progress), progress)
        self._timer.start()

    def _poll(self) -> None:
        if not all(result.done() for result, _ in self._loading.values()):
            return
        done = self._loading
        self._loading = {}
        self._timer.stop()
        for picture_id, (result, _) in done.items():
            try:
                self._ready[picture_id] = result.result()
            except Refusal as refusal:
                self._problems[picture_id] = str(refusal)
            except Cancelled:
                continue
        while len(self._ready) > _ALWAYS_KEPT and self._bytes_kept() > _MOST_BYTES:
            del self._ready[next(iter(self._ready))]
        for picture_id in done:
            self.loaded.emit(picture_id)

    def _bytes_kept(self) -> int:
        return sum(level.sizeInBytes() for picture in self._ready.values() for level in picture.levels)

    def _end(self) -> None:
        for _, progress in self._loading.values():
            progress.cancel()
        self._loading = {}
        self._ready = {}
        self._timer.stop()


def pictures_of(workspace: Workspace) -> PictureLoader:
    """The workspace's one loader."""
    return workspace.findChild(PictureLoader) or PictureLoader(workspace)
