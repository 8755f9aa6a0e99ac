"""Dialogs that say something about a file, with lists that may be long."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QLayout, QScrollArea, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.views.kit import STRETCH, Card, Dialog, column, label, scrolled
from cran_desktop.views.kit.theme import scaled

LONGEST_LIST = 400
LONGEST_LINE = 3000


def paragraph(text: str, role: str = "") -> QLabel:
    """A label that wraps, and never widens its dialog, not even for one very long word."""
    made = label(shortened(text, LONGEST_LINE), role, wrap=True)
    made.setMinimumWidth(1)
    return made


def listing(heading: str, lines: Sequence[str]) -> Card:
    """A card of lines, of which a very long list shows only the first."""
    card = Card(heading)
    card.body.setSpacing(4)
    more = [f"… and {len(lines) - LONGEST_LIST:,} more"] if len(lines) > LONGEST_LIST else []
    for line in [*lines[:LONGEST_LIST], *more]:
        card.body.addWidget(paragraph(line))
    return card


class Notice(Dialog):
    """A dialog that is as tall as what it says, up to the height of the window; then its lists scroll."""

    def __init__(
        self, parent: QWidget, title: str, text: str, lists: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        super().__init__(parent, title)
        self.preferred_width = 520
        self._scrolled: QScrollArea | None = None
        self.text = paragraph(text)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body.addWidget(self.text)
        if lists:
            self.add_scrolled(column(*(listing(*one) for one in lists.items()), STRETCH))

    def add_scrolled(self, content: QLayout) -> None:
        self._scrolled = scrolled(content)
        self._scrolled.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scrolled.setAccessibleName("Details")
        self.body.addWidget(self._scrolled, 1)

    def open(self) -> None:
        self.ensurePolished()
        parent = self.parentWidget()
        layout = self.layout()
        assert parent is not None
        assert layout is not None
        room = parent.size() - QSize(40, 40)
        width = min(scaled(self.preferred_width), room.width())
        height = layout.totalHeightForWidth(width)
        if self._scrolled and (content := self._scrolled.widget()):
            height += content.heightForWidth(width - scaled(60)) - self._scrolled.sizeHint().height() + 4
        self.resize(width, min(height, room.height()))
        # Never on another button, which Enter would then press.
        (self.ok if self.ok.isEnabled() or not self._scrolled else self._scrolled).setFocus()
        super().open()
