"""The Outcome tab: who wins, how long it takes, and who gets hurt."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.outcome import OutcomeState, outcome_state, possible_fates
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    CARD_GAP,
    Badge,
    Card,
    ElidedLabel,
    OddsBar,
    Pane,
    Pool,
    SimpleTable,
    button,
    column,
    flow,
    holder,
    label,
    literal,
    row,
)
from cran_desktop.views.screens.playtest.charts import RoundsChart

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
    """Each side's chance, over a chart of the rounds and a table of everyone's risks."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._model = model
        self._headline = ElidedLabel(role="big")
        self._verdict = Badge()
        self._bar = OddsBar("Chance to win")
        self._footnote = ElidedLabel(role="muted")
        self._shortcuts = _Shortcuts(model)
        wins = Card("Who wins", self._verdict)
        wins.body.addLayout(column(self._headline, self._bar, self._footnote, self._shortcuts.layout))

        self._length = ElidedLabel(role="strong")
        self.rounds = RoundsChart()
        rounds = Card("Rounds")
        rounds.body.addLayout(column(self._length, (self.rounds, 1)))

        headers = ["Name", "Side", *(fate.capitalize() for fate in possible_fates(model))]
        self.risks = SimpleTable("Each combatant's risks", headers, right=range(2, len(headers)))
        self._caveat = label(role="small", wrap=True)
        use_smart = button("Use smart tactics", partial(model.choose, tactics="smart"), small=True)
        self._caveat_row = holder(row((self._caveat, 1), use_smart))
        risks = Card("Risks")
        risks.body.addLayout(column((self.risks, 1), self._caveat_row))
        self.setLayout(column(wins, (row((rounds, 1), (risks, 1), spacing=CARD_GAP), 1), spacing=CARD_GAP))

    def refresh(self) -> None:
        self.show_state(outcome_state(self._model))

    def redraw(self, state: OutcomeState) -> None:
        self._headline.setText(state.headline)
        self._verdict.setVisible(state.verdict is not None)
        if state.verdict:
            self._verdict.set(*state.verdict)
        self._bar.set_parts(state.chances)
        self._footnote.setText(state.footnote)
        self._shortcuts.show_state(state.countable)
        self._length.setText(state.length)
        self.rounds.show_state(state.rounds)
        self.risks.set_rows(state.risks)
        self._caveat.setText(state.caveat)
        self._caveat_row.setVisible(bool(state.caveat))
