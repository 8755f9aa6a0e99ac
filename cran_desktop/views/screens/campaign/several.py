"""The card that stands in the form's place while several rows of a list are chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.viewmodels.campaign.list_page import SeveralState
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    Pane,
    Pool,
    button,
    column,
    divider,
    flow,
    label,
    scrolled,
)


class SeveralCard(Card, Pane[SeveralState]):
    """Their names, and a button for each thing that can be done to them all. `change` takes a command's key."""

    def __init__(self, change: Callable[[str], object], delete: Callable[[], object]) -> None:
        super().__init__("Chosen")
        self._change = change
        self._keys: list[str] = []
        self._names = label(wrap=True)
        hint = label(
            "Ctrl+click adds a row or leaves it out. Shift+click takes a run, and Ctrl+A all.",
            "small",
            wrap=True,
        )
        self._commands = flow()
        self._buttons = Pool(self._make_button)
        self._delete = button("Delete", delete)
        self.body.addWidget(scrolled(column(self._names, hint, STRETCH)), 1)
        self.body.addWidget(divider())
        self._commands.addWidget(self._delete)
        self.body.addLayout(self._commands)

    def redraw(self, state: SeveralState) -> None:
        self.set_title(state.title)
        self._names.setText(state.names)
        self._keys = [key for key, _ in state.commands]
        for made, (_, text) in self._buttons.show_for(state.commands):
            made.setText(text)

    def _make_button(self, index: int) -> QPushButton:
        made = button("", lambda: self._change(self._keys[index]))
        self._commands.insert_widget(index, made)
        # Behind Delete, and then Delete behind it, which leaves it just before.
        QWidget.setTabOrder(self._delete, made)
        QWidget.setTabOrder(made, self._delete)
        return made
