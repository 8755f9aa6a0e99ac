"""Rolls against an attribute."""

from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES
from cran_desktop.rules.cran.session.checks import AttributeCheck
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.session.check import CheckPanel
from cran_desktop.views.kit import Row, SimpleTable, column


class AttributePanel(CheckPanel):
    key = "attributes"

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self._list = SimpleTable("Attribute", ("",))
        self._list.set_rows(Row(key, (name,)) for key, name in ATTRIBUTE_NAMES.items())
        self._list.choose("PER")
        self._list.chosen.connect(self.start_afresh)
        self._list.opened.connect(lambda: self.prompt.setFocus())
        self.lay_out(column(self._list), corner=(self.everyone,))
        self.setFocusProxy(self._list)

    def chosen(self) -> AttributeCheck:
        return AttributeCheck(self._list.chosen_key() or "PER", self.modifier.value())

    def describe(self) -> str:
        return "3d6 at or under the score succeeds."
