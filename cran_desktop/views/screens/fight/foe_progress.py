"""The progress of a horde's turns."""

from functools import partial

from PySide6.QtWidgets import QProgressBar, QWidget

from cran_desktop.viewmodels.fight.foe_run import FoeRun
from cran_desktop.views.kit import Popover, attempt, button, label, row
from cran_desktop.views.kit.theme import scaled


class FoeProgress(Popover):
    """How many of the foes have acted. It holds the keyboard, so that nothing typed meanwhile plays a turn."""

    def __init__(self, anchor: QWidget, run: FoeRun, foes: int) -> None:
        super().__init__(anchor, "The foes are acting")
        self._foes = foes
        self._count = label()
        self._bar = QProgressBar(maximum=foes, textVisible=False)
        self._bar.setAccessibleName("Foes who have acted")
        stop = button("Stop here", self.close, tip="Keeps the turns that have been played. Key: Esc")
        self.body.addWidget(self._bar)
        self.body.addLayout(row((self._count, 1), stop))
        self.setMinimumWidth(scaled(300))
        self._show(0)
        run.progressed.connect(self._show)
        run.ended.connect(self.close)
        self.closed.connect(partial(attempt, anchor, run.stop))

    def _show(self, acted: int) -> None:
        self._bar.setValue(acted)
        self._count.setText(f"{acted} of {self._foes} have acted")
