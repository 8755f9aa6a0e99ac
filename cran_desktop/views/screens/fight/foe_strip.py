"""What is beneath the turn order in a foe's turn."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.viewmodels.fight.foe_turns import FoeTurnState
from cran_desktop.views.kit import Pane, allow, button, column, label, set_role, set_tip

LONGEST_NOTES = 220  # In characters. The tooltip has the rest.
LONGEST_TIP = 2000


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


class FoeStrip(QWidget, Pane[FoeTurnState | None]):
    """The foe's notes on tactics, and the button that has the app play the foes."""

    def __init__(self, play: Callable[[], object]) -> None:
        super().__init__()
        self.notes = label(role="small", wrap=True)
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.play = button("", play)
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self.setLayout(column(self.notes, self.play, spacing=6))
        self.hide()

    def redraw(self, state: FoeTurnState | None) -> None:
        self.setVisible(state is not None)
        if state is None:
            return
        notes = " ".join(state.notes[:LONGEST_TIP].split())
        self.notes.setText(_shortened(notes, LONGEST_NOTES))
        set_tip(self.notes, _shortened(state.notes, LONGEST_TIP))
        self.notes.setVisible(bool(notes))
        self.play.setText(state.play)
        set_role(self.play, "primary" if state.is_automatic else "")
        set_tip(self.play, state.tip)
        allow(self.play, state.why_not)
