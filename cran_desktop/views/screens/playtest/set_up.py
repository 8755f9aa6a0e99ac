"""The Playtest screen's left side: which fight, under what assumptions, and how far the work has come."""

from PySide6.QtWidgets import QProgressBar, QWidget

from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.set_up import ProgressState, SetUpState, progress_state, set_up_state
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    Chips,
    Pane,
    allow,
    button,
    column,
    divider,
    holder,
    label,
    row,
    scrolled,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.selection_box import SelectionBox

PROGRESS_STEPS = 1000


class _Progress(QWidget, Pane[ProgressState]):
    """A progress bar over the job's status, and the button that stops it or runs it again."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._bar = QProgressBar(maximum=PROGRESS_STEPS, textVisible=False)
        self._bar.setAccessibleName("Progress of the simulation")
        self._status = label(role="muted")
        self._problem = label(role="warn", wrap=True)
        self._go = button("", model.stop_or_run_again)
        self.setLayout(column(self._problem, self._bar, row((self._status, 1), self._go)))

    def redraw(self, state: ProgressState) -> None:
        self._bar.setValue(round(state.share * PROGRESS_STEPS))
        self._status.setText(state.status)
        self._problem.setText(state.problem)
        self._problem.setVisible(bool(state.problem))
        self._go.setText(state.go_label)
        set_tip(self._go, state.go_tip)
        allow(self._go, state.why_not)


class SetUpCard(Card, Pane[SetUpState]):
    """The choices that all tabs share, over the progress of the job."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__("Fight")
        self._model = model
        self.setFixedWidth(scaled(290))
        self._fight = SelectionBox("Fight to simulate", lambda key: model.choose(fight_id=key))
        self._lineup = label(role="muted", wrap=True)
        self._tactics = Chips("Tactics")
        self._tactics.chosen.connect(lambda key: model.choose(tactics=key))
        self._assumptions = label(role="muted", wrap=True)
        self._fight_count = Chips("Number of fights")
        self._fight_count.chosen.connect(lambda count: model.choose(fights=int(count)))
        self._how_many = holder(column(label("Number of fights", "heading"), self._fight_count, divider()))
        self._not_simulated = label(role="muted", wrap=True)
        self._progress = _Progress(model)
        choices = column(
            self._fight.box, self._lineup, divider(),
            label("Tactics", "heading"), self._tactics, self._assumptions, divider(),
            self._how_many,
            label("Not simulated", "heading"), self._not_simulated, STRETCH,
        )  # fmt: skip
        self.body.addLayout(column((scrolled(choices), 1), self._progress))

    def refresh(self) -> None:
        self.show_state(set_up_state(self._model))
        self._progress.show_state(progress_state(self._model))

    def redraw(self, state: SetUpState) -> None:
        self._fight.show_state(state.fight)
        allow(self._fight.box, state.why_no_fight)
        self._lineup.setText(state.lineup)
        self._tactics.set_options(state.tactics, state.chosen_tactics)
        self._assumptions.setText(state.assumptions)
        self._fight_count.set_options(state.fight_count.options, state.fight_count.chosen)
        self._how_many.setVisible(state.asks_fight_count)
        self._not_simulated.setText(state.not_simulated)
