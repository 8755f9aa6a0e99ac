"""The panel that asks an action's choices and rolls, each typed in from real dice or left to the app."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.shared.prompting import PanelState, Prompting, RollState
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    OddsBar,
    Pane,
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
from cran_desktop.views.shared.key_positions import letters_of
from cran_desktop.views.shared.prompts.choices import ChoiceRows
from cran_desktop.views.shared.steady import SteadyLabel

Modifier = Qt.KeyboardModifier
WIDEST_DICE = 12  # In letters.


class _RollField(QLineEdit):
    """The field for dice. It offers each key to `takes` first, and claims Undo only if `undoes` says so."""

    def __init__(self, takes: Callable[[QKeyEvent], bool], undoes: Callable[[QEvent], bool]) -> None:
        super().__init__(maxLength=60)
        self._takes = takes
        self._undoes = undoes
        set_role(self, "big")

    def show_dice(self, dice: str) -> None:
        self.setPlaceholderText(dice)
        self.ensurePolished()
        needed = self.fontMetrics().horizontalAdvance(dice[:WIDEST_DICE]) + scaled(32)
        self.setFixedWidth(max(scaled(112), needed))

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        if self._undoes(event):
            event.accept()
            return True
        return leaves_undo_to_app(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)


class PromptPanel(QWidget, Pane[PanelState | None]):
    """The steps of an action so far, and the field for its next roll, where the keyboard stays.

    Give it a roll outside a fight to `follow`. `other_key` is offered the keys that the panel has no use for.
    """

    def __init__(self, prompting: Prompting | None = None) -> None:
        super().__init__()
        self.rolls_only_once = False  # Then "Roll everything" would do no more than "Roll".
        self.other_key: Callable[[QKeyEvent], bool] = lambda event: False
        self._prompting = prompting
        self._rolling: Rolling | None = None
        self._shows_odds = True
        self._roll: RollState | None = None
        self._past = label(role="muted", wrap=True)
        self._choices = ChoiceRows()
        self._choices.chosen.connect(lambda key: self._send(lambda prompting: prompting.choose(key)))
        self._heading = SteadyLabel("heading", keeps_end=True)
        self._hint = label(wrap=True)
        self.field = _RollField(self._takes, self._undoes)
        self.field.textEdited.connect(self._typed)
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
        self._go.setMinimumWidth(scaled(84))  # So that "Use this" does not push the next button aside.
        self.buttons = row(self._go, self._all, STRETCH, self._rule, spacing=6)
        self._entry = row(self.field, (self._hint, 1), spacing=12)
        self._entry.setAlignment(self.field, Qt.AlignmentFlag.AlignTop)
        self._asking = self._lay_out()
        self.show_state(None)

    def _lay_out(self) -> QWidget:
        """Arranges the parts, and returns the widget that holds the roll's."""
        asking = holder(
            column(self._heading, self._entry, self.problem, self._bar, self._forecast, self.buttons)
        )
        self.setLayout(column(self._past, self._choices, asking, spacing=12))
        return asking

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Passes the keyboard to the field. As a focus proxy, that would make Tab skip the choices."""
        self.field.setFocus()

    def follow(self, rolling: Rolling, shows_odds: bool = True) -> None:
        """Asks whatever `rolling` needs, from now on. Call its `begin` before or after."""
        self._rolling = rolling
        self._prompting = Prompting(rolling)
        self._shows_odds = shows_odds
        rolling.progressed.connect(self._show_rolling)
        self._show_rolling()

    def _show_rolling(self) -> None:
        if self._rolling and self._prompting and self._rolling.progress.prompt:
            self.show_state(self._prompting.state(self._shows_odds))
        else:
            self.clear()

    def clear(self) -> None:
        """Asks nothing."""
        self.show_state(None)

    def redraw(self, state: PanelState | None) -> None:
        self._past.setText(state.past if state else "")
        self._forecast.setText(state.forecast if state else "")
        if state and state.choice:
            self._choices.show_state(state.choice)
        if state and state.parts:
            self._bar.set_parts(state.parts)
        wanted = {
            self._past: bool(state and state.past),
            self._choices: bool(state and state.choice),
            self._bar: bool(state and state.parts),
            self._forecast: bool(state and state.forecast),
        }
        # Hiding comes first, since Qt lays out at once what is shown, and would do so twice.
        for part in sorted(wanted, key=wanted.__getitem__):
            part.setVisible(wanted[part])
        if state:
            self._show_roll(state.roll)
        else:
            self._roll = None
            self.field.clear()
        self._asking.setVisible(state is not None)

    def _show_roll(self, roll: RollState) -> None:
        if roll.heading != self._heading.text():
            self.field.clear()
            announce(self, roll.heading)
        if roll != self._roll:
            self.problem.hide()
        self._roll = roll
        self._heading.setText(roll.heading)
        self._hint.setText(roll.hint)
        self.field.setAccessibleName(roll.title)
        self.field.setAccessibleDescription(f"{roll.dice}. {roll.hint}" if roll.dice else roll.hint)
        self.field.setReadOnly(not roll.dice)
        self.field.show_dice(roll.dice or "↵")
        self._all.setVisible(bool(roll.dice) and not self.rolls_only_once)
        self._rule.setVisible(bool(roll.dice))
        self._name_the_button()

    def _typed(self) -> None:
        self.problem.hide()
        self._name_the_button()

    def _name_the_button(self) -> None:
        if self._roll and self._roll.dice:
            self._go.setText("Use this" if self.field.text().strip() else "Roll")
        else:
            self._go.setText("Take the turn")

    def _undoes(self, event: QEvent) -> bool:
        """Whether the event takes back a die. In an action that is not stored yet, that is what Undo means."""
        if not (self._rolling and self._roll and self._rolling.asking.given):
            return False
        return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)

    def _takes(self, event: QKeyEvent) -> bool:
        if self._rolling and self._undoes(event):
            self._rolling.take_back()
            return True
        if event.key() in ENTER:
            self._enter(event)
            return True
        if event.key() == Qt.Key.Key_Escape and self.field.text():
            self.field.clear()
            self._typed()
            return True
        if self.field.text().startswith("="):
            return False
        letters = letters_of(event) if event.modifiers() == Modifier.NoModifier else ()
        return any(map(self._choices.press_letter, letters)) or self.other_key(event)

    def _enter(self, event: QKeyEvent) -> None:
        # A held key would otherwise play turn after turn.
        if event.isAutoRepeat():
            return
        if event.modifiers() & Modifier.ShiftModifier:
            self._roll_all()
        else:
            self._submit()

    def _submit(self) -> None:
        typed = self.field.text().strip()
        self._send(lambda prompting: prompting.submit(typed))

    def _roll_all(self) -> None:
        self._send(Prompting.roll_all)

    def _fill_rulings(self, menu: QMenu) -> None:
        for key, text in self._roll.rulings if self._roll else ():
            add_action(menu, text, partial(self._send, partial(Prompting.answer_roll, answer=key)))
        if menu.isEmpty():
            add_action(menu, "Type = and the final amount", self._start_ruling)

    def _start_ruling(self) -> None:
        self.field.setText("=")
        self.field.setFocus()

    def _send(self, answer: Callable[[Prompting], object]) -> None:
        """Empties the field and gives an answer. If that is refused, what was typed comes back."""
        if self._prompting is None or self._roll is None:
            return
        typed = self.field.text()
        self.field.clear()
        self._typed()
        self.field.setFocus()
        try:
            answer(self._prompting)
        except Refusal as refusal:
            self.field.setText(typed)
            self.field.selectAll()
            self._typed()
            self.complain(str(refusal))

    def complain(self, text: str) -> None:
        """Says what is wrong beside the field, until the next key."""
        self.problem.setText(text)
        self.problem.show()
        announce(self, text)
