"""The bar that shows while the fog's brush is in hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from cran_desktop.viewmodels.fight.presenting.fog_brush import BrushState, FogBrush
from cran_desktop.views.kit import STRETCH, Pane, button, label, row


class FogBar(QWidget, Pane[BrushState]):
    """Reveal or cover, box or lasso, and Done. `changed` is called after each."""

    def __init__(self, brush: FogBrush, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Fog")
        self._changed = changed
        self._reveal = self._choice("Reveal", partial(brush.set_lifts, True))
        self._cover = self._choice("Cover", partial(brush.set_lifts, False))
        self._box = self._choice(
            "Box", partial(brush.set_lasso, False), "It snaps to the grid, except with Alt."
        )
        self._lasso = self._choice("Lasso", partial(brush.set_lasso, True), "Draw round any shape.")
        done = button("Done", partial(self._do, brush.put_down), small=True, tip="Esc")
        doing = row(self._reveal, self._cover, spacing=2)
        self.setLayout(
            row(
                label("Fog", "muted"),
                doing,
                row(self._box, self._lasso, spacing=2),
                STRETCH,
                done,
                spacing=10,
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def redraw(self, state: BrushState) -> None:
        self._reveal.setChecked(state.lifts)
        self._cover.setChecked(not state.lifts)
        self._box.setChecked(not state.is_lasso)
        self._lasso.setChecked(state.is_lasso)
        self.setVisible(state.in_hand)

    def _choice(self, text: str, choose: Callable[[], None], tip: str = "") -> QPushButton:
        made = button(text, partial(self._do, choose), small=True, tip=tip)
        made.setCheckable(True)
        return made

    def _do(self, verb: Callable[[], None]) -> None:
        verb()
        self.forget_state()
        self._changed()
