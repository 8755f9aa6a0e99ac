"""What the roll and contest panels share: who rolls on what, in which circumstances, and the dice."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import ratings, skills
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session.checks import NEEDS, Circumstances
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.storage.history import ScreenLink, UndoStep
from cran_desktop.viewmodels.d100 import abilities, rollers
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.lists import ask_for_ability
from cran_desktop.views.kit import (
    Chips,
    announce,
    attempt,
    button,
    check,
    column,
    combo,
    explanation,
    fill_combo,
    label,
    literal,
    row,
    scrolled,
    set_role,
    set_tip,
    spin,
)
from cran_desktop.views.shared.prompts.panel import PromptPanel

TYPED = "typed rating"
MOST_EXCHANGES_TOLD = 6


class WhoAndWhat(QWidget):
    """A character and one of their ratings. With `or_typed`, a bare number can stand in for both."""

    changed = Signal()
    picked = Signal()

    def __init__(self, workspace: Workspace, title: str, or_typed: bool = False) -> None:
        super().__init__()
        self._workspace = workspace
        self._or_typed = or_typed
        self.ability: Ability = "Perception"
        self.who = combo(title)
        self.rating = spin(f"{title}: rating", -1000, 1000)
        self.what = button("", self._ask, name=f"{title}: skill or characteristic")
        self.rating.setValue(50)
        self.rating.setPrefix("rating ")
        for control in (self.who, self.what, self.rating):
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.who.activated.connect(self.changed)
        self.rating.valueChanged.connect(self.changed)
        self.setLayout(row((self.who, 1), (self.what, 1), (self.rating, 1)))

    @property
    def is_typed(self) -> bool:
        return bool(self.who.currentData() == TYPED)

    @property
    def character(self) -> Character:
        return rollers.roller(self._workspace, self.who.currentData() or "")

    def refresh(self, sheet_id: str = "") -> None:
        chosen = sheet_id or self.who.currentData() or ""
        typed = [(TYPED, "A typed rating")] if self._or_typed else []
        fill_combo(self.who, [*typed, *rollers.people(self._workspace, chosen)], chosen)
        self.rating.setVisible(self.is_typed)
        self.what.setVisible(not self.is_typed)
        if character := self._workspace.find(Character, self.who.currentData() or ""):
            campaign = self._workspace.campaign
            name = ratings.name_of(campaign, self.ability)
            rating = ratings.rating(campaign, character, self.ability)
            self.what.setText(literal(f"{name} {plain(rating.value)} ▾"))
            self.what.setToolTip(explanation(rating, name))
            self.what.setAccessibleDescription(f"{name}: {rating}")

    def _ask(self, typed: str = "") -> None:
        offered = abilities.everything(self._workspace.campaign, self.character)
        ask_for_ability(self.what, offered, self._take).search.setText(typed)

    def _take(self, ability: Ability) -> None:
        if isinstance(ability, tuple):
            ability = ability[0], skills.known_spelling(self._workspace.campaign, self.character, *ability)
        self.ability = ability
        self.changed.emit()
        self.picked.emit()

    def searches(self, event: QKeyEvent) -> bool:
        """A letter starts the search."""
        if is_letter := event.text().isalpha():
            attempt(self, lambda: self._ask(event.text()))
        return is_letter

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.what.hasFocus() and self.searches(event)):
            super().keyPressEvent(event)


class CircumstancesForm(QWidget):
    """The tick stands for all four needs. `in_full` also shows each by itself."""

    changed = Signal()

    def __init__(self, title: str = "", in_full: bool = True) -> None:
        super().__init__()
        self.normal = check("Normal circumstances", self._set_all)
        set_tip(self.normal, "References, equipment, materials and time are all at hand. Never in a fight.")
        self.needs = Chips("At hand", multiple=True)
        self.needs.set_options((need, need.capitalize()) for need in NEEDS)
        self.modifier = spin(f"{title}: modifier" if title else "Modifier", -1000, 1000)
        self.normal.setAccessibleName(f"{title}: normal circumstances" if title else "Normal circumstances")
        self.needs.chosen.connect(self.changed)
        self.modifier.valueChanged.connect(self.changed)
        self.setLayout(
            column(row((self.normal, 1), label("Modifier", "muted"), self.modifier), self.needs, spacing=4)
        )
        self.needs.setVisible(in_full)

    @property
    def value(self) -> Circumstances:
        return Circumstances(at_hand=frozenset(self.needs.chosen_keys()), modifier=self.modifier.value())

    def show_bonus(self, bonus: int) -> None:
        self.normal.setChecked(not self.value.lacking)
        self.normal.setText(f"Normal circumstances {signed(bonus)}")

    def _set_all(self, ticked: bool) -> None:
        self.needs.set_chosen(NEEDS if ticked else ())
        self.changed.emit()


class DicePanel(QWidget):
    """Always ready for the next roll. `place` is where undoing one leads."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferences = preferences
        self.place = ScreenLink("session")
        self.prompt = PromptPanel()
        self.problem = label(role="warn", wrap=True)
        self.secret = check("Secret", tip="Logged for the GM alone; the players' window does not show it.")
        self.result = label(role="subtitle", wrap=True)
        self.detail = label(role="small", wrap=True)
        self.told = QFrame()
        set_role(self.told, "tile")
        self.told.setLayout(column(self.result, self.detail, spacing=2, margin=8))
        self.told.hide()
        self.first_stop: QWidget = self.prompt.field
        self._at_stake: object = None
        self._told_of: UndoStep | None = None

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Not by a focus proxy, with which Tab would skip all that stands before the dice."""
        self.first_stop.setFocus(event.reason())

    def lay_out(self, page: QLayout) -> None:
        """It scrolls, since a long contest or a large party must not stretch the window."""
        self.setLayout(column(scrolled(page)))

    def show_stakes(self) -> object:
        """Shows the numbers, and returns what is rolled for. Raises Refusal if there can be no roll."""
        raise NotImplementedError

    def action(self) -> Action[Outcome[Character]]:
        raise NotImplementedError

    def step_name(self) -> str:
        raise NotImplementedError

    def refresh(self) -> None:
        """Dice already rolled stay, unless what they were rolled for has changed."""
        self.problem.clear()
        if self.workspace.history.to_undo != self._told_of:
            self.told.hide()
        try:
            at_stake = self.show_stakes(), self.workspace.campaign, self.preferences.shows_odds
        except Refusal as refusal:
            self._at_stake = None
            self.prompt.clear()
            self.problem.setText(str(refusal))
        else:
            if at_stake != self._at_stake:
                self._at_stake = at_stake
                self._start()
        self.problem.setVisible(bool(self.problem.text()))

    def _start(self) -> None:
        self.rolling = Rolling(self.action, self._finish, self.workspace.random)
        self.rolling.progressed.connect(self._progressed)
        self.prompt.follow(self.rolling, self.preferences.shows_odds)

    def _progressed(self) -> None:
        if self.rolling.progress.prompt is None:
            self._start()
        else:
            self.told.hide()

    def _finish(self, outcome: Outcome[Character]) -> None:
        rollers.store(self.workspace, self.step_name(), self.place, [outcome], self.secret.isChecked())
        *before, last = outcome.lines
        exchanges = [one.text for one in before[-MOST_EXCHANGES_TOLD:]]
        self.tell(last.text, [*exchanges, (before or [last])[-1].detail])

    def tell(self, result: str, details: list[str]) -> None:
        """Of the step just stored, until the next."""
        self.result.setText(result)
        self.detail.setText("\n".join(details))
        self._told_of = self.workspace.history.to_undo
        self.told.show()
        announce(self, result)
