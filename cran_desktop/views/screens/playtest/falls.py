"""The map of where the party falls."""

from PySide6.QtWidgets import QSizePolicy

from cran_desktop.viewmodels.playtest.falls import FallsState
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Card, Pane, column, label
from cran_desktop.views.shared.ground import GroundCanvas
from cran_desktop.views.shared.maps.pictures import PictureFeed


class FallsCard(Card, Pane[FallsState]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Where the party falls")
        self.canvas = GroundCanvas()
        self.canvas.setAccessibleName("Map of where the party falls")
        # Over words that wrap, the height that it would like would count as the least that it needs.
        self.canvas.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        PictureFeed(self.canvas, workspace)
        self._words = label(role="small", wrap=True)
        self.body.addLayout(column((self.canvas, 1), self._words))

    def redraw(self, state: FallsState) -> None:
        self.canvas.show_state(state.ground)
        self.canvas.setAccessibleDescription(state.words)
        self._words.setText(state.words)
