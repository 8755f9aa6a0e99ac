"""Options as buttons that are all in sight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.viewmodels.fight.intention_state import OptionButton
from cran_desktop.views.kit import FlowLayout, Pane, Pool, allow, button, set_role, set_tip
from cran_desktop.views.shared.prompts.keys import show_keyed


class OptionButtons(QWidget, Pane[tuple[OptionButton, ...]]):
    """Buttons in a flow, each with the letter that presses it. `press` is given the key of an option."""

    def __init__(self, press: Callable[[str], object], role: str = "") -> None:
        super().__init__()
        self._role = role
        self._press = press
        self._flow = FlowLayout(self, spacing=5)
        self._buttons = Pool(self._make_button)
        self._shown: tuple[OptionButton, ...] = ()

    def redraw(self, state: tuple[OptionButton, ...]) -> None:
        before = self._shown
        self._shown = state
        for index, (control, shown) in enumerate(self._buttons.show_for(state)):
            if index < len(before) and before[index] == shown:
                continue
            key = f"Key: {shown.letter.upper()}" if shown.letter else ""
            show_keyed(control, shown.option.label, shown.letter)
            set_tip(control, f"{shown.option.detail}\n{key}".strip())
            allow(control, shown.option.unavailable)
            control.setChecked(shown.chosen)
        self.setVisible(bool(state))

    def _make_button(self, index: int) -> QPushButton:
        control = button("", partial(self._clicked, index))
        control.setCheckable(True)
        set_role(control, self._role)
        control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self._flow.addWidget(control)
        return control

    def _clicked(self, index: int) -> None:
        shown = self._shown[index]
        # A click ticks the button, but only the next state may.
        self._buttons.shown[index].setChecked(shown.chosen)
        self._press(shown.option.key)

    def key_with(self, letter: str) -> str:
        """The key of the option that has this letter, if one has."""
        return next((shown.option.key for shown in self._shown if shown.letter == letter), "")
