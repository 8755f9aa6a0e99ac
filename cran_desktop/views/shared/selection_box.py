"""A drop-down list that shows a view-model's Selection."""

from collections.abc import Callable

from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.views.kit import Pane, combo, fill_combo


class SelectionBox(Pane[Selection]):
    """Keeps its `box` in step with a Selection, and gives `on_choose` the key that the user picks.

    Being a pane of its own, it leaves a list of thousands alone while the rest of its screen changes.
    """

    def __init__(self, name: str, on_choose: Callable[[str], object]) -> None:
        self.box = combo(name)
        self._on_choose = on_choose
        self.box.activated.connect(self._chosen)

    def redraw(self, state: Selection) -> None:
        fill_combo(self.box, state.options, state.chosen)

    def _chosen(self) -> None:
        self.forget_state()
        self._on_choose(self.box.currentData())
