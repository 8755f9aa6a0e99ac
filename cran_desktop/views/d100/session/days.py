"""The Rest tool of d100, with training and aging."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.d100.session.days import DaysModel, TrainingState
from cran_desktop.views.d100.lists import ask_for_ability
from cran_desktop.views.kit import (
    STRETCH,
    Pane,
    SimpleTable,
    add_action,
    column,
    holder,
    menu_button,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.rest_panel import RestPanel
from cran_desktop.views.shared.selection_box import SelectionBox

_ROW_HEIGHT = 30


class _Training(QWidget, Pane[TrainingState]):
    """A button to choose who trains in what, and a table of what the days would do besides healing."""

    def __init__(self, model: DaysModel) -> None:
        super().__init__()
        self._model = model
        tip = "Each member may spend some hours a day on one skill."
        self._choose = menu_button("Training", self._fill_menu, tip=tip)
        self._hours = spin("Hours of training a day", 1, 24, unit="hours a day")
        self._hours.setKeyboardTracking(True)
        self._hours.valueChanged.connect(model.set_hours)
        self._activity = SelectionBox("Kind of training", model.choose_activity)
        self._terms = holder(row(self._hours, self._activity.box))
        self._table = SimpleTable("Training and aging", ("Who", "Trains", "Rating", "Age"), stretch=0)
        self.setLayout(column(row(self._choose, self._terms, STRETCH), self._table))

    def redraw(self, state: TrainingState) -> None:
        show_value(self._hours, state.hours)
        self._activity.show_state(state.activity)
        self._terms.setVisible(bool(state.training))
        self._table.set_rows(state.rows)
        self._table.setMaximumHeight(scaled(_ROW_HEIGHT * (len(state.rows) + 1) + 6))
        self._table.setVisible(bool(state.rows))
        for number in (1, 2, 3):
            self._table.show_column(number, any(one.cells[number] for one in state.rows))
        self._choose.setVisible(bool(state.party))

    def _fill_menu(self, menu: QMenu) -> None:
        state = self._model.training()
        for sheet_id, name in state.party:
            if sheet_id in state.training:
                add_action(menu, f"{name} stops training", partial(self._model.stop_training, sheet_id))
            else:
                add_action(menu, f"{name} trains in…", partial(self._ask_for_skill, sheet_id))

    def _ask_for_skill(self, sheet_id: str) -> None:
        ask_for_ability(
            self._choose, self._model.offered_skills(sheet_id), partial(self._model.train, sheet_id)
        )


class DaysPanel(RestPanel):
    """Rest, and under it training and aging."""

    def __init__(self, model: DaysModel) -> None:
        super().__init__(model)
        self._model = model
        self._training = _Training(model)
        self.more.addWidget(self._training)

    def refresh(self) -> None:
        super().refresh()
        self._training.show_state(self._model.training())
