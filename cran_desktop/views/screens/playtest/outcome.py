"""The Outcome tab: who wins, how long it takes, and who gets hurt."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.outcome import OutcomeState, outcome_state, possible_fates
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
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
    scrolled_page,
    stack,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.playtest.charts import RoundsChart
from cran_desktop.views.screens.playtest.falls import FallsCard

LONGEST_NAME = 24

NARROW = 760
STACKED_HEIGHT = 270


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

        self._length = ElidedLabel(role="strong")
        self.rounds = RoundsChart()
        rounds = Card("Rounds")
        rounds.body.addLayout(column(self._length, (self.rounds, 1)))

        headers = ["Name", "Side", *(fate.capitalize() for fate in possible_fates(model))]
        self.risks = SimpleTable("Each combatant's risks", headers, right=range(2, len(headers)))
        self._caveat = label(role="small", wrap=True)
        use_both = button("Use both tactics", partial(model.choose, tactics="both"), small=True)
        self._caveat_row = holder(row((self._caveat, 1), use_both))
        self._risks_card = Card("Risks")
        self._risks_card.body.addLayout(column((self.risks, 1), self._caveat_row))
        self.falls = FallsCard(model.workspace)
        self._above = row((wins, 5), (rounds, 3), spacing=CARD_GAP)
        self._below = row((self._risks_card, 1), (self.falls, 1), spacing=CARD_GAP)
        self._stacked_cards = (rounds, self._risks_card, self.falls)
        self.setLayout(column(scrolled_page(column(self._above, (self._below, 1), spacing=CARD_GAP))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where it is narrow, as with large text, the cards stand one above another and the page scrolls."""
        is_narrow = self.width() < scaled(NARROW)
        stack(self._above, is_narrow)
        stack(self._below, is_narrow)
        for card in self._stacked_cards:
            card.setMinimumHeight(scaled(STACKED_HEIGHT) if is_narrow else 0)
        self._size_risks()

    def _size_risks(self) -> None:
        """The map makes better use of a wide screen than the gap after the names does."""
        is_beside_map = not self.falls.isHidden() and self.width() >= scaled(NARROW)
        self._risks_card.setMaximumWidth(scaled(540) if is_beside_map else self.maximumWidth())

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
        self.falls.setVisible(state.falls is not None)
        self._size_risks()
        if state.falls:
            self.falls.show_state(state.falls)
        self._bar.set_parts(state.chances)
        self._footnote.setText(state.footnote)
        self._shortcuts.show_state(state.countable)
        self._length.setText(state.length)
        self.rounds.show_state(state.rounds)
        self.risks.set_rows(state.risks)
        self._caveat.setText(state.caveat)
        self._caveat_row.setVisible(bool(state.caveat))
