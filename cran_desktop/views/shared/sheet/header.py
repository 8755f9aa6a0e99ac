"""The top of every sheet."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from cran_desktop.viewmodels.characters.header import Identity, IdentityState
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import Badge, BoundLine, BoundText, column, menu_button, row, set_role
from cran_desktop.views.shared.sheet.pane import SheetPane
from cran_desktop.views.shared.sheet.portrait import PortraitButton


class SheetHeader(QFrame, SheetPane[IdentityState]):
    """Portrait, name, player, description and Share. A system adds its own to `middle` (budgets) and `end` (buttons).

    `share_opening` sends the Share menu, for the screen to fill.
    """

    share_opening = Signal(QMenu)

    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__()
        identity = Identity(model)
        self.part = identity
        self.setProperty("role", "card")
        self.portrait = PortraitButton(model)
        self.name = BoundLine("Name", identity.rename, "Name")
        self.player = BoundLine("Player", identity.name_player, "Player's name…")
        self.player.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        set_role(self.player, "muted")
        self.description = BoundText("Description", identity.describe, "Describe them in a line or two")
        self.description.document().setDocumentMargin(2)
        set_role(self.name, "title")
        set_role(self.description, "muted")
        self._role = Badge()
        self.share = menu_button("Share", self.share_opening.emit)
        self.middle = row(spacing=18)
        self.end = row()
        names = column(row((self.name, 2), (self.player, 1), spacing=0), self.description, spacing=0)
        who = row(self.portrait, (names, 1), self._role, spacing=12)
        self.extras = row((self.middle, 1), row(self.share, self.end), spacing=12)
        self.groups = row((who, 1), self.extras, spacing=12)
        self.groups.setContentsMargins(8, 5, 12, 5)
        self.setLayout(self.groups)

    def redraw(self, state: IdentityState) -> None:
        self.portrait.refresh()
        self.name.show_text(state.name)
        self.player.show_text(state.player or "")
        self.player.setVisible(state.player is not None)
        self.description.show_text(state.description, state.sheet_id)
        self._role.set(state.role, state.tone)
        self._role.setVisible(bool(state.role))
