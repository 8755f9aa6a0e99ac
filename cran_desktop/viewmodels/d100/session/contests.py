"""The d100 Contest tool: the best of three between two characters, or against a typed rating."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import percents
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.session import contests
from cran_desktop.rules.d100.session.checks import RATING
from cran_desktop.rules.d100.session.contests import Contestant
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.session.dice_tool import DiceState, DiceToolModel
from cran_desktop.viewmodels.d100.session.side import TYPED, SideModel, SideState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.roller import RollRequest
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class ContestState:
    """Both sides and their dice. With no `targets` there can be no contest, and the dice's problem says why.

    `chances` is "" while odds are hidden. A contest `is_hopeless` when neither side can succeed.
    """

    sides: tuple[SideState, ...]
    dice: DiceState
    targets: tuple[Sum, ...] = ()
    chances: str = ""
    is_hopeless: bool = False


class ContestModel(DiceToolModel[ContestState]):
    """A contest between two `sides`. Dice already rolled stay, unless what they were rolled for changes."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.sides = (SideModel(workspace), SideModel(workspace, or_typed=True))
        for side in self.sides:
            side.changed.connect(self.changed)

    def state(self) -> ContestState:
        campaign = self.workspace.campaign
        sides = tuple(side.state() for side in self.sides)
        try:
            first, second = map(self._contestant, self.sides)
            targets = contests.targets(campaign, first, second)
        except Refusal as refusal:
            return ContestState(sides, self.dice_state(None, str(refusal)))

        is_hopeless = contests.is_hopeless(campaign, targets)
        warning = self.sides[1].combat_warning() or self.sides[0].combat_warning()
        if is_hopeless:
            warning = "Neither can succeed, so this is a draw."
        dice = self.dice_state(self._request(first, second), warning)
        return ContestState(sides, dice, targets, self._chances(first, second), is_hopeless)

    def begin_with(self, sheet_id: str, ability: Ability) -> None:
        """Puts a character on the first side, and has both sides roll on the same ability."""
        self.sides[0].choose_who(sheet_id)
        for side in self.sides:
            side.choose_ability(ability)

    def start_again(self) -> None:
        """Drops the dice rolled so far."""
        self.roller.drop_dice()
        self.changed.emit()

    def record_draw(self) -> None:
        """Stores a hopeless contest, which asks for no dice."""
        self.roller.rolling_for(self._request(*map(self._contestant, self.sides))).begin()

    def _contestant(self, side: SideModel) -> Contestant:
        if side.who == TYPED:
            return Contestant("Opponent", Sum.of(RATING, side.typed_rating), side.circumstances)
        return contests.contestant_of(
            self.workspace.campaign, side.character(), side.ability, side.circumstances
        )

    def _request(self, first: Contestant, second: Contestant) -> RollRequest:
        campaign = self.workspace.campaign
        return RollRequest(
            undo_name=message("undo.d100.contest", "{who}'s contest", who=first.mention),
            start=partial(contests.resolve, campaign, first, second),
            rollers=tuple(one.sheet for one in (first, second) if one.sheet),
            inputs=(campaign, first, second),
            stakes=(campaign, [side.who for side in self.sides], contests.targets(campaign, first, second)),
        )

    def _chances(self, first: Contestant, second: Contestant) -> str:
        if not self.preferences.shows_odds:
            return ""
        odds = contests.odds(self.workspace.campaign, first, second)
        first_wins, second_wins, draw = percents((odds.first, odds.second, odds.draw))
        chances = [f"{first.name} wins {first_wins}", f"{second.name} wins {second_wins}"]
        if odds.draw:
            chances.append(f"draw {draw}")
        return " · ".join(chances)
