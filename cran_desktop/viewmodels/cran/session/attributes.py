"""CRAN's Attributes tool: a plain roll against an attribute."""

from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES
from cran_desktop.rules.cran.session.checks import AttributeCheck
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.session.checks import CheckModel, ChosenCheck
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace


class AttributeModel(CheckModel):
    """A check of one attribute. It opens on Perception, which a GM asks for most."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.choose("PER")

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(key, (name,)) for key, name in ATTRIBUTE_NAMES.items())

    def chosen(self) -> ChosenCheck:
        return ChosenCheck(AttributeCheck(self.key, self.modifier), "3d6 at or under the score succeeds.")
