"""The Outcome tab: who wins, how long it takes, and who gets hurt."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.outcome import OutcomeState, outcome_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    ElidedLabel,
    OddsBar,
    Pane,
    Pool,
    button,
    column,
    flow,
    holder,
    label,
    literal,
    row,
    scrolled_page,
)
from cran_desktop.views.screens.playtest.details import Details

LONGEST_NAME = 24


class _Shortcuts(Pane[tuple[tuple[str, str], ...]]):
    """A button for each kind of enemy, which asks how many of it make an even fight. They are in `layout`."""

    def __init__(self, model: PlaytestModel) -> None:
        self._model = model
        self._keys: list[str] = []
        self._question = label("How many make an even fight?")
        self._buttons = Pool(self._make_button)
        self.layout = flow(self._question)

    def redraw(self, state: tuple[tuple[str, str], ...]) -> None:
        self._keys = [key for key, _ in state]
        self._question.setVisible(bool(state))
        for shortcut, (_, name) in self._buttons.show_for(state):
            shortcut.setText(literal(shortened(name, LONGEST_NAME)))
            shortcut.setAccessibleName(f"How many of {name} make an even fight?")
            self._question.setMinimumHeight(shortcut.sizeHint().height())

    def _make_button(self, index: int) -> QPushButton:
        shortcut = button("", lambda: self._model.find_even_number(self._keys[index]), small=True)
        self.layout.addWidget(shortcut)
        return shortcut


class OutcomePage(QWidget, Pane[OutcomeState]):
    """Each side's chance, and a chart of the rounds, over everyone's risks and the map of where the party falls."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._model = model
        self._headline = ElidedLabel(role="big")
        self._verdict = Badge()
        self._bar = OddsBar("Chance to win", main=0)
        self._footnote = ElidedLabel(role="muted")
        self._shortcuts = _Shortcuts(model)
        self._death = ElidedLabel(role="strong")
        self._draws = label(role="warn", wrap=True)
        tune = button("Tune this fight", partial(model.choose, study="tune"), small=True)
        wins = Card("Who wins", self._verdict, tune)
        wins.body.addLayout(
            column(
                self._headline,
                self._death,
                self._draws,
                self._bar,
                self._footnote,
                STRETCH,
                self._shortcuts.layout,
                spacing=6,
            )
        )

        self._caveat = label(role="small", wrap=True)
        use_both = button("Use both tactics", partial(model.choose, tactics="both"), small=True)
        self._caveat_row = holder(row((self._caveat, 1), use_both))
        self.details = Details(model, wins)
        self.details.risks_card.body.addWidget(self._caveat_row)
        self.setLayout(column(scrolled_page(column(self.details))))

    def refresh(self) -> None:
        self.show_state(outcome_state(self._model))

    def redraw(self, state: OutcomeState) -> None:
        self._headline.setText(state.headline)
        self._verdict.setVisible(state.verdict is not None)
        if state.verdict:
            self._verdict.set(*state.verdict)
        self._death.setText(state.death)
        self._draws.setText(state.draws)
        self._draws.setVisible(bool(state.draws))
        self._bar.set_parts(state.chances)
        self._footnote.setText(state.footnote)
        self._shortcuts.show_state(state.countable)
        self.details.show_state(state.details)
        self._caveat.setText(state.caveat)
        self._caveat_row.setVisible(bool(state.caveat))
