"""What the Playtest screen expects of each of its tabs."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.playtest.lab import Lab


class PlaytestPage(QWidget):
    """Only the page in view is told of changes, so `lab.job` is its own."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab

    def show_choices(self) -> None:
        raise NotImplementedError

    def show_result(self) -> None:
        raise NotImplementedError
