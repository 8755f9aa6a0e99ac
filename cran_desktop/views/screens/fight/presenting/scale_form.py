"""The form that corrects a TV's true scale."""

from functools import partial

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.fight.presenting.model import Presenting, ScaleState
from cran_desktop.viewmodels.players.true_scale import LARGEST_DIAGONAL, SMALLEST_DIAGONAL, TrueScale
from cran_desktop.views.kit import (
    STRETCH,
    Pane,
    allow,
    button,
    column,
    decimal_spin,
    divider,
    guarded,
    label,
    row,
    show_value,
)
from cran_desktop.views.kit.theme import scaled


class ScaleForm(QWidget, Pane[ScaleState]):
    """The TV's diagonal, and two buttons that nudge it while the TV shows a ruler."""

    def __init__(self, presenting: Presenting, scale: TrueScale) -> None:
        super().__init__()
        self._presenting = presenting
        self._diagonal = decimal_spin("The TV's diagonal, in inches", SMALLEST_DIAGONAL, LARGEST_DIAGONAL)
        self._diagonal.valueChanged.connect(guarded(self, lambda: scale.correct(self._diagonal.value())))
        self._source = label("", "small", wrap=True)
        self._reset = button("Reset", scale.forget_correction, tip="Go by what the screen says.")
        shorter = button("Shorter", partial(scale.nudge, -1), name="Make the ruler shorter")
        longer = button("Longer", partial(scale.nudge, 1), name="Make the ruler longer")
        for nudge in (shorter, longer):
            nudge.setAutoRepeat(True)
        self.setLayout(
            column(
                row(label("The TV's diagonal"), self._diagonal, label("inches"), STRETCH, self._reset),
                self._source,
                divider(),
                label("Or hold a real ruler against the one on the TV, and make them agree.", wrap=True),
                row(shorter, longer, STRETCH),
            )
        )
        self.setFixedWidth(scaled(360))
        presenting.presenter.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state = self._presenting.scale_state()
        self.setEnabled(state is not None)
        if state:
            self.show_state(state)

    def redraw(self, state: ScaleState) -> None:
        show_value(self._diagonal, state.diagonal)
        self._source.setText(state.source)
        allow(self._reset, "" if state.is_corrected else "Nothing has been corrected.")
