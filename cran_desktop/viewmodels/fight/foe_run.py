"""The turns of automatic foes as one undo step. Those of a horde are played between the window's events."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.analysis.automatic_turns import Played
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace

MOST_AT_ONCE = 12  # So many turns are over before a progress bar could be read.


class FoeRun(QObject):
    """Plays foes' turns, and stores them when they are over or stopped. Any other step meanwhile drops them.

    A long run sends `began` with the number of foes, `progressed` with how many have acted, and `ended`.
    """

    began = Signal(int)
    progressed = Signal(int)
    ended = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._played: Played | None = None
        self._store: Callable[[Scene], object] = lambda scene: None
        self._job = ChunkedJob(self)
        self._job.finished.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._played is not None

    def play(self, turns: Iterator[Played], store: Callable[[Scene], object]) -> None:
        """Plays the turns, the first of them at once, and gives `store` the scene that they come to."""
        self._drop()
        first = next(turns)
        foes = first.turns + len(automatic_turns.in_line(first.scene))
        if foes <= MOST_AT_ONCE or first.scene.fight.pending:
            store(automatic_turns.finished([first, *turns]))
            return
        self._played = first
        self._store = store
        self._workspace.changed.connect(self._drop)
        self._workspace.closed.connect(self._drop)
        self._job.start(self._work(turns, foes))
        self.began.emit(foes)

    def _work(self, turns: Iterator[Played], foes: int) -> Iterator[float]:
        for played in turns:
            self._played = played
            self.progressed.emit(played.turns)
            yield played.turns / foes

    def stop(self) -> None:
        """Stores the turns that have been played."""
        if played := self._played:
            self._drop()
            self._store(automatic_turns.finished([played]))

    def _drop(self) -> None:
        if self._played:
            self._played = None
            self._job.stop()
            self._workspace.changed.disconnect(self._drop)
            self._workspace.closed.disconnect(self._drop)
            self.ended.emit()
