"""What is beneath the turn order in a foe's turn."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.viewmodels.fight.foe_turns import FoeTurnState
from cran_desktop.views.kit import Pane, allow, button, column, label, set_role, set_tip

LONGEST_NOTES = 220  # In characters. The tooltip has the rest.
LONGEST_TIP = 2000
USUAL_HEIGHT = 100  # With three lines of notes.


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


class FoeStrip(QWidget, Pane[FoeTurnState | None]):
    """The foe's notes on tactics, and the button that has the app play the foes.

    While it is folded, `short_play` stands in for it, with the notes in its tooltip. Its owner finds that a place,
    and one for the `unshown_notes`.
    """

    unshown_notes = Signal(str)

    def __init__(self, play: Callable[[], object]) -> None:
        super().__init__()
        self.notes = label(role="small", wrap=True)
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.play = button("", play)
        self.short_play = button("Play", play)
        self._is_folded = False
        for control in (self.play, self.short_play):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self.setLayout(column(self.notes, self.play, spacing=6))
        self.hide()

    def set_folded(self, folded: bool) -> None:
        if folded != self._is_folded:
            self._is_folded = folded
            self.forget_state()

    def redraw(self, state: FoeTurnState | None) -> None:
        self.setVisible(state is not None and not self._is_folded)
        self.short_play.setVisible(state is not None and self._is_folded)
        self.unshown_notes.emit(_shortened(state.notes, LONGEST_TIP) if state and self._is_folded else "")
        if state is None:
            return
        whole_notes = _shortened(state.notes, LONGEST_TIP)
        if self._is_folded:
            control = self.short_play
            control.setText(state.short_play)
            control.setAccessibleName(state.play)
            set_tip(control, f"{state.play}. {state.tip}\n\n{whole_notes}".strip())
        else:
            control = self.play
            control.setText(state.play)
            set_tip(control, state.tip)
            notes = " ".join(state.notes[:LONGEST_TIP].split())
            self.notes.setText(_shortened(notes, LONGEST_NOTES))
            set_tip(self.notes, whole_notes)
            self.notes.setVisible(bool(notes))
        set_role(control, "primary" if state.is_automatic else "")
        allow(control, state.why_not)
