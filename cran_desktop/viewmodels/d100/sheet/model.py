"""The open d100 sheet."""

from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace


class D100Sheet(SheetModel[Character]):
    """The open d100 sheet, with the preferences that its rolls follow."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace)
        self.preferences = preferences
