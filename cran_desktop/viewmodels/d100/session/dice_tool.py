"""What the d100 roll and contest have in common: the dice, and the telling of the last result."""

from dataclasses import dataclass
from typing import TypeVar

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.roller import OpenRoll, Roller, RollRequest
from cran_desktop.viewmodels.workspace import Workspace

State = TypeVar("State")
MOST_EXCHANGES_TOLD = 6


@dataclass(frozen=True)
class DiceState:
    """The roll that is asked for, if there can be one; a warning or the reason why not; and the last result."""

    roll: OpenRoll | None
    problem: str
    secret: bool
    result: str
    details: tuple[str, ...]


class DiceToolModel(ToolModel[State]):
    """A tool that is always ready for the next roll. A result is told until the next die or any other step."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.roller = Roller(workspace, place)
        self.roller.rolled.connect(self.changed)
        self.roller.progressed.connect(self._forget_result)

    def set_secret(self, secret: bool) -> None:
        self.roller.secret = secret
        self.changed.emit()

    def dice_state(self, request: RollRequest | None, problem: str) -> DiceState:
        """The dice for a request, or with None for no roll at all."""
        roll = None
        if request:
            roll = OpenRoll(self.roller.rolling_for(request), self.preferences.shows_odds)
        else:
            self.roller.drop_dice()
        result, *details = self.last_result()
        return DiceState(roll, problem, self.roller.secret, result, tuple(details))

    def last_result(self) -> list[str]:
        """The last result in a sentence, which is "" if none is to be told, and then its details."""
        rolls = self.roller.results.of_last_step()
        if not rolls:
            return [""]
        if len(rolls) > 1:
            return ["The party rolls.", *(roll.outcome.lines[-1].text for roll in rolls)]
        *exchanges, ending = rolls[0].outcome.lines
        last_roll = exchanges[-1] if exchanges else ending
        return [ending.text, *(one.text for one in exchanges[-MOST_EXCHANGES_TOLD:]), last_roll.detail]

    def _forget_result(self) -> None:
        self.roller.results.clear()
        self.changed.emit()
