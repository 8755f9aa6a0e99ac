"""Asks an action's choices and rolls, each typed in from real dice or left to the app."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from cran_desktop.rules.core.engine import (
    Answer,
    Choice,
    GivenAnswer,
    Progress,
    Prompt,
    Roll,
    forced_answer,
    read_typed,
)
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.shared.prompt_state import Answerable, PromptState, verdict_chances
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    ElidedLabel,
    OddsBar,
    add_action,
    announce,
    button,
    column,
    holder,
    label,
    leaves_undo_to_app,
    menu_button,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.choices import ChoiceRows
from cran_desktop.views.shared.prompts.odds import bar_parts, forecast

MOST_TOLD = 6  # A long contest would push the field out of sight.


class _RollField(QLineEdit):
    def __init__(self, takes: Callable[[QKeyEvent], bool], undoes: Callable[[QEvent], bool]) -> None:
        super().__init__(maxLength=60)
        self._takes = takes
        self._undoes = undoes
        set_role(self, "big")

    def show_dice(self, dice: str) -> None:
        self.setPlaceholderText(dice)
        self.ensurePolished()
        self.setFixedWidth(max(scaled(112), self.fontMetrics().horizontalAdvance(dice[:12]) + scaled(32)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._undoes(event):
            event.accept()
            return True
        return leaves_undo_to_app(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)


class PromptPanel(QWidget):
    """The keyboard stays in its one field. `other_key` is offered the keys that the panel has no use for."""

    def __init__(self) -> None:
        super().__init__()
        self.rolls_only_once = False  # Then "Roll everything" would do no more than "Roll".
        self.other_key: Callable[[QKeyEvent], bool] = lambda event: False
        self._shown: tuple[Answerable, PromptState] | None = None
        self._choice_index = 0
        self._roll: Roll | None = None
        self._past = label(role="muted", wrap=True)
        self._choices = ChoiceRows()
        self._choices.chosen.connect(lambda key: self._send(lambda to: to.answer(self._choice_index, key)))
        self._heading = ElidedLabel(role="heading")
        self._hint = label(wrap=True)
        self.field = _RollField(self._takes, self._undoes)
        self.problem = label(role="harm", wrap=True)
        self._bar = OddsBar("Chances")
        self._forecast = label(role="small", wrap=True)
        self._go = button("Roll", self._submit, primary=True, tip="Enter")
        self._all = button(
            "Roll everything", self._roll_all, tip="The app rolls all that is left (Shift+Enter)."
        )
        self._rule = menu_button("GM's ruling", self._fill_rulings, flat=True, tip="Decide without the dice.")
        for control in (self._go, self._all, self._rule):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons = row(self._go, self._all, STRETCH, self._rule, spacing=6)
        self._asking = holder(
            column(
                self._heading,
                row(self.field, (self._hint, 1), spacing=12),
                self.problem,
                self._bar,
                self._forecast,
                self.buttons,
            )
        )
        self.setLayout(column(self._past, self._choices, self._asking, spacing=12))
        self.setFocusProxy(self.field)
        self.field.textEdited.connect(self._typed)
        self.clear()

    def follow(self, rolling: Rolling, shows_odds: bool = True) -> None:
        """Asks whatever `rolling` needs, from now on. Call its `begin` before or after."""
        self._rolling = rolling
        self._rolling_odds = shows_odds
        rolling.progressed.connect(self._show_rolling)
        self._show_rolling()

    def _show_rolling(self) -> None:
        if self._rolling.progress.prompt:
            self.ask(self._rolling, self._rolling.asking, shows_odds=self._rolling_odds)
        else:
            self.clear()

    def clear(self) -> None:
        self._shown = self._roll = None
        self.field.clear()
        for part in (self._past, self._choices, self._asking):
            part.hide()

    def ask(self, to: Answerable, asking: PromptState, *, shows_odds: bool, forecasts: bool = False) -> None:
        """`forecasts` is for actions that end in an Outcome. One that asks nothing waits for Enter."""
        self._shown = (to, asking)
        ahead = asking.assumed.progress
        worth_telling = [(at, *pair) for at, pair in enumerate(ahead.asked) if forced_answer(pair[0]) is None]
        choice = worth_telling.pop() if worth_telling and isinstance(worth_telling[-1][1], Choice) else None
        told = [_told(n, *pair[1:]) for n, pair in enumerate(worth_telling, 1)]
        self._past.setText("\n".join(told[-MOST_TOLD:]))
        self._past.setVisible(bool(worth_telling))
        self._choices.setVisible(choice is not None)
        if choice and isinstance(prompt := choice[1], Choice):
            self._choice_index = choice[0]
            options = [one.key for one in prompt.options if shows_odds and forecasts and not one.unavailable]
            odds = {key: asking.with_answer(choice[0], GivenAnswer(prompt.key, key)).odds for key in options}
            self._choices.show_choice(len(worth_telling) + 1, prompt, str(choice[2]), odds)
        self._show_roll(len(worth_telling) + bool(choice) + 1, ahead)
        own_odds = shows_odds and not choice
        self._bar.setVisible(bool(own_odds and self._roll and self._roll.read))
        if own_odds and self._roll and self._roll.read:
            self._bar.set_parts(bar_parts(verdict_chances(self._roll)))
        self._forecast.setText(forecast(asking.odds) if own_odds and forecasts and self._roll else "")
        self._forecast.setVisible(bool(self._forecast.text()))
        self._asking.show()

    def _show_roll(self, number: int, progress: Progress[object]) -> None:
        roll = progress.prompt if isinstance(progress.prompt, Roll) else None
        heading = f"{number} · {roll.title}, {roll.dice.bare}" if roll else "Nothing to roll"
        if heading != self._heading.text():
            self.field.clear()
            announce(self, heading)
        self._roll = roll
        self._heading.setText(heading)
        self.field.setAccessibleName(roll.title if roll else "Nothing to roll")
        self.field.setReadOnly(roll is None)
        self.field.show_dice(str(roll.dice.bare) if roll else "↵")
        how = "Type what the dice show, or Enter to roll."
        self._hint.setText(f"{roll.hint}\n{how}".strip() if roll else "Enter takes the turn.")
        self.field.setAccessibleDescription(
            f"{roll.dice.bare}. {self._hint.text()}" if roll else self._hint.text()
        )
        self._all.setVisible(roll is not None and not self.rolls_only_once)
        self._rule.setVisible(roll is not None)
        self._typed()

    def _typed(self) -> None:
        self.problem.hide()
        self._go.setText(
            "Take the turn" if not self._roll else "Use this" if self.field.text().strip() else "Roll"
        )

    def _undoes(self, event: QEvent) -> bool:
        """In an action that is not stored yet, Undo means the last die, and not the step before it."""
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        return bool(is_undo and self._shown and isinstance(self._shown[0], Rolling) and self._shown[1].given)

    def _takes(self, event: QKeyEvent) -> bool:
        if self._undoes(event):
            self._rolling.take_back()
            return True
        if event.key() in ENTER:
            # A held key would otherwise play turn after turn.
            if not event.isAutoRepeat():
                (self._roll_all if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else self._submit)()
            return True
        if event.key() == Qt.Key.Key_Escape and self.field.text():
            self.field.clear()
            self._typed()
            return True
        if self.field.text().startswith("="):
            return False
        alone = event.modifiers() == Qt.KeyboardModifier.NoModifier and event.text().isalpha()
        return (alone and self._choices.press_letter(event.text().lower())) or self.other_key(event)

    def _submit(self) -> None:
        roll = self._roll
        text = self.field.text().strip()
        self._send(lambda to: self._answer(to, read_typed(roll, text) if roll and text else None))

    def _answer(self, to: Answerable, answer: Answer | None) -> None:
        assert self._shown
        progress = self._shown[1].progress
        assumed = [progress.prompt.best] if isinstance(progress.prompt, Choice) else []
        to.answer(len(progress.asked), *assumed, *([answer] if self._roll else []))

    def _roll_all(self) -> None:
        self._send(lambda to: to.roll_all())

    def _fill_rulings(self, menu: QMenu) -> None:
        for verdict in self._roll.verdicts if self._roll else ():
            add_action(
                menu,
                str(verdict.name).capitalize(),
                partial(self._send, partial(self._answer, answer=verdict.key)),
            )
        if menu.isEmpty():
            add_action(menu, "Type = and the final amount", self._start_ruling)

    def _start_ruling(self) -> None:
        self.field.setText("=")
        self.field.setFocus()

    def _send(self, gesture: Callable[[Answerable], object]) -> None:
        if self._shown is None:
            return
        typed = self.field.text()
        self.field.clear()
        self.field.setFocus()
        try:
            gesture(self._shown[0])
        except Refusal as refusal:
            self.field.setText(typed)
            self.field.selectAll()
            self.complain(str(refusal))

    def complain(self, text: str) -> None:
        """Beside the field, until the next key."""
        self.problem.setText(text)
        self.problem.show()
        announce(self, text)


def _told(number: int, prompt: Prompt, answer: Answer) -> str:
    if isinstance(prompt, Choice):
        result = next(option.label for option in prompt.options if option.key == answer)
    elif isinstance(answer, str):
        result = f"{answer}, by the GM's ruling"
    else:
        result = f"{answer} ({prompt.describe(answer)})" if prompt.read else str(answer)
    return f"{number} · {prompt.title}: {result}"
