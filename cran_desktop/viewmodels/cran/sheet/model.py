"""The open CRAN sheet."""

from collections.abc import Callable

from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.action import Start
from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.roller import Roller, RollRequest
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.workspace import Workspace

AskRolls = Callable[[Rolling], object]  # How a view asks the user for an action's dice.


class CranSheet(SheetModel[Character]):
    """The open CRAN sheet, with the preferences that its rolls follow."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace)
        self.preferences = preferences

    def rolling(
        self, name: Message, start: Start, tried: Entry | None = None, subject: Character | None = None
    ) -> Rolling:
        """An action of this character's that may ask for dice. Its outcome is stored as one undo step.

        `tried` is its task or spell, and `subject` whom it is aimed at. Either can make the roll secret.
        """
        request = RollRequest(
            undo_name=name,
            start=start,
            rollers=(self.sheet,),
            affected=(subject,) if subject else (),
            of_a_secret=bool(tried and tried.secret),
        )
        return Roller(self.workspace, self.place, changes_foes=True).rolling_for(request)


class RollingPart(SheetPart[Character]):
    """The base of the view-models that roll dice or show chances."""

    model: CranSheet

    def __init__(self, model: CranSheet) -> None:
        super().__init__(model)

    @property
    def shows_odds(self) -> bool:
        return self.model.preferences.shows_odds
