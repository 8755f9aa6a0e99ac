"""The Sample fight tab: any one of the simulated fights, as a log."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.playtest.sample import SampleState, sample_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    ElidedLabel,
    Pane,
    SimpleTable,
    allow,
    button,
    column,
    label,
    row,
    show_value,
    spin,
)
from cran_desktop.views.shared.log.lines import LogLines


class SamplePage(QWidget, Pane[SampleState]):
    """A fight's number and its log, beside how everyone came out of it."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._model = model
        self._number = spin("Number of the sample fight", 1, 1)
        self._number.valueChanged.connect(lambda number: model.choose(sample_number=number - 1))
        self._next = button("Next fight", self._number.stepUp)
        defeat = button("Next defeat", model.find_defeat, tip="The next fight that the party does not win.")
        self.log = LogLines("Log of the sample fight")
        controls = row(label("Fight no."), self._number, self._next, defeat, STRETCH)
        log = Card()
        log.body.addLayout(column(controls, (self.log, 1)))

        self._result = ElidedLabel(role="subtitle")
        self._people = SimpleTable("Everyone at the end", ["Name", "Side", "State", "Damage"], right=[3])
        ending = Card("At the end")
        ending.body.addLayout(column(self._result, (self._people, 1)))
        self.setLayout(row((log, 3), (ending, 2), spacing=CARD_GAP))

    def refresh(self) -> None:
        self.show_state(sample_state(self._model))

    def redraw(self, state: SampleState) -> None:
        with QSignalBlocker(self._number):
            self._number.setMaximum(state.last_number)
        show_value(self._number, state.number)
        allow(self._next, state.why_no_next)
        if state.ending:  # Until it is played, the last one stays, which spares a flicker.
            self.log.show_lines(state.ending.log)
            self.log.stay_at_top()
            self._result.setText(state.ending.result)
            self._people.set_rows(state.ending.people)
