"""The two tabs that plot a chance against something varied: What if, and Side by side."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from cran_desktop.viewmodels.playtest.experiments import (
    ExperimentState,
    side_by_side_state,
    what_if_details,
    what_if_state,
)
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import STRETCH, Card, Chips, Pane, column, flow, label, scrolled
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.playtest.charts import BarChart, CurveChart
from cran_desktop.views.screens.playtest.details import Details, has_room_for_details
from cran_desktop.views.shared.selection_box import SelectionBox

_TALLEST_CURVE = 640
_HEIGHT_OVER_DETAILS = 440


class _ExperimentPage(QWidget, Pane[ExperimentState]):
    """A row of `choices` over the experiment's finding, its method, and a curve or a list of bars."""

    def __init__(self, *choices: QWidget) -> None:
        super().__init__()
        self._headline = label(role="subtitle", wrap=True)
        self._method = label(role="muted", wrap=True)
        self.curve = CurveChart()
        self.bars = BarChart()
        self._list = scrolled(self.bars)
        self._list.setAccessibleName("Results")
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._charts = QStackedWidget()
        self._charts.addWidget(self.curve)
        self._charts.addWidget(self._list)
        self._card = Card()
        self._card.body.addLayout(
            column(flow(*choices), self._headline, self._method, (self._charts, 100), STRETCH, spacing=10)
        )

    def redraw(self, state: ExperimentState) -> None:
        self._headline.setText(state.headline)
        self._method.setText(state.method)
        self.curve.show_state(state.curve)
        self.bars.show_state(state.bars)
        self._charts.setMaximumHeight(scaled(_TALLEST_CURVE) if state.curve else self.maximumHeight())
        self._charts.setCurrentWidget(self.curve if state.curve else self._list)


class WhatIfPage(_ExperimentPage):
    """The party's chance as one thing about the fight changes. A large window also has one variant's details."""

    def __init__(self, model: PlaytestModel) -> None:
        self._subject = SelectionBox("Whom to change", lambda key: model.choose(subject=key))
        self._variable = SelectionBox("What to change", lambda key: model.choose(variable=key))
        super().__init__(label("Change"), self._subject.box, self._variable.box)
        self._model = model
        self._subject.box.setFixedWidth(scaled(200))
        self._variable.box.setFixedWidth(scaled(310))
        self.details = Details(model, self._card, lead_height=_HEIGHT_OVER_DETAILS)
        self.setLayout(column(self.details))

    def refresh(self) -> None:
        state = what_if_state(self._model)
        self.show_state(state)
        self.details.show_state(what_if_details(self._model, state) if has_room_for_details(self) else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._model.is_showing("what if"):
            self.refresh()

    def redraw(self, state: ExperimentState) -> None:
        self._subject.show_state(state.first_choice)
        self._variable.show_state(state.second_choice)
        super().redraw(state)


class SideBySidePage(_ExperimentPage):
    """Every weapon or style against one of them."""

    def __init__(self, model: PlaytestModel) -> None:
        self._comparison = Chips("What to compare")
        self._rival = SelectionBox("Against", lambda key: model.choose(rival=key))
        self._apart = SelectionBox("How they start", lambda key: model.choose(apart=key))
        super().__init__(
            label("Compare"), self._comparison, label("against"), self._rival.box, self._apart.box
        )
        self._apart.box.setFixedWidth(scaled(145))
        self._model = model
        self._comparison.chosen.connect(lambda key: model.choose(comparison=key))
        self._rival.box.setFixedWidth(scaled(150))
        self.setLayout(column(self._card))

    def refresh(self) -> None:
        self.show_state(side_by_side_state(self._model))

    def redraw(self, state: ExperimentState) -> None:
        comparisons = state.first_choice
        self._comparison.set_options(comparisons.options, comparisons.chosen)
        self._comparison.keep_on_one_line()
        self._apart.show_state(state.apart)
        self._apart.box.setVisible(len(state.apart.options) > 1)
        self._rival.show_state(state.second_choice)
        super().redraw(state)
