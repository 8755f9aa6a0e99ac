"""The top of every sheet."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import Badge, BoundLine, BoundText, column, menu_button, row, set_role
from cran_desktop.views.shared.sheet.portrait import PortraitButton

ROLE_WORDS = {"foe": "Foe", "copy": "In a fight"}


class SheetHeader(QFrame):
    """Portrait, name, description and Share. A system adds its own to `middle` (budgets) and `end` (buttons).

    `share_opening` sends the Share menu, for the screen to fill.
    """

    share_opening = Signal(QMenu)

    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__()
        self._model = model
        self.setProperty("role", "card")
        self.portrait = PortraitButton(model)
        self.name = BoundLine("Name", lambda text: model.set_field("name", text.strip()), "Name")
        self.description = BoundText("Description", self._describe, "Describe them in a line or two")
        self.description.document().setDocumentMargin(2)
        set_role(self.name, "title")
        set_role(self.description, "muted")
        self._role = Badge(tone="foes")
        self.share = menu_button("Share", self.share_opening.emit)
        self.middle = row(spacing=18)
        self.end = row()
        names = column(self.name, self.description, spacing=0)
        who = row(self.portrait, (names, 1), self._role, spacing=12)
        self.extras = row((self.middle, 1), row(self.share, self.end), spacing=12)
        self.groups = row((who, 1), self.extras, spacing=12)
        self.groups.setContentsMargins(8, 5, 12, 5)
        self.setLayout(self.groups)

    def _describe(self, text: str) -> None:
        self._model.set_field("description", text.strip())

    def refresh(self) -> None:
        sheet = self._model.sheet
        self.portrait.refresh()
        self.name.show_text(sheet.name)
        self.description.show_text(sheet.description, sheet.id)
        self._role.setText(ROLE_WORDS.get(sheet.role, ""))
        self._role.setVisible(sheet.role != "party")
