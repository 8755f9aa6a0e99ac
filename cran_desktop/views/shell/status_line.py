"""The line along the bottom of the window, which says whether everything is saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QStatusBar

from cran_desktop.viewmodels.shell.save_status import SaveState
from cran_desktop.views.kit import CARD_GAP, ElidedLabel, Pane, button, set_role


class StatusLine(QStatusBar, Pane[SaveState]):
    """The status line, with a button that leads to whatever typing is unsaved."""

    def __init__(self, show_unsaved: Callable[[], object]) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(0, 0, CARD_GAP, 0)
        self.text = ElidedLabel(role="small")
        self.text.setContentsMargins(12, 0, 0, 0)
        self._show_unsaved = button("Show the unsaved text…", show_unsaved, small=True)
        self.addWidget(self.text, 1)
        self.addPermanentWidget(self._show_unsaved)

    def redraw(self, state: SaveState) -> None:
        self.text.setText(state.text)
        set_role(self.text, "harm" if state.is_warning else "small")
        self._show_unsaved.setVisible(state.has_unsaved_text)
