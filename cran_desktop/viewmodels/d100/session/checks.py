"""The d100 Rolls tool: a roll on any skill or characteristic, with its chance shown first."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.d100.session.checks import Check
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.session.dice_tool import DiceState, DiceToolModel
from cran_desktop.viewmodels.d100.session.side import SideModel, SideState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.roller import RollRequest
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class CheckState:
    """The check and its roll. With no `target` nobody can roll, and the dice's problem says why.

    `chance` is "" while odds are hidden. A row of `party` has who, their target and their chance.
    """

    side: SideState
    is_resisted: bool
    resistance: int
    dice: DiceState
    target: Sum | None = None
    chance: str = ""
    terms: str = ""
    party: tuple[Row, ...] = ()


class CheckModel(DiceToolModel[CheckState]):
    """One character's roll, plain or resisted. It also shows how the rest of the party would do."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.side = SideModel(workspace)
        self.side.changed.connect(self.changed)
        self._compares_party = True
        self._is_resisted = False
        self._resistance = 50

    def state(self) -> CheckState:
        choices = partial(CheckState, self.side.state(), self._is_resisted, self._resistance)
        try:
            character = self.side.character()
        except Refusal as refusal:
            return choices(self.dice_state(None, str(refusal)))
        target = self._target_of(character)
        return choices(
            self.dice_state(self._request(character), self._warning(character)),
            target=target,
            chance=self._chance_in_words(target),
            terms=self._terms(target),
            party=self._party_rows(),
        )

    def roll_only_for(self, sheet_id: str, ability: Ability) -> None:
        """Sets up a roll from one sheet, where the party is not compared. A foe's starts with Secret ticked."""
        self._compares_party = False
        self.side.choose_who(sheet_id)
        self.side.choose_ability(ability)
        self.set_secret(self.workspace.get(Character, sheet_id).role != "party")

    def set_resisted(self, is_resisted: bool) -> None:
        self._is_resisted = is_resisted
        self.changed.emit()

    def set_resistance(self, rating: int) -> None:
        self._resistance = rating
        self.changed.emit()

    def roll_for_party(self) -> None:
        """Rolls the app's dice for each of the party who is on their feet, as one step."""
        campaign = self.workspace.campaign
        able = [one for one in self.workspace.sheets("party") if stats.state(campaign, one) == "active"]
        if not able:
            raise Refusal("Nobody in the party is on their feet.")
        ability = ratings.named(campaign, self.side.ability)
        name = message("undo.d100.party_check", "the party's {ability} rolls", ability=ability)
        self.roller.roll_each(name, [self._request(one) for one in able])

    def _check(self, character: Character) -> Check:
        resistance = self._resistance if self._is_resisted else None
        return Check(character, self.side.ability, self.side.circumstances, resistance)

    def _target_of(self, character: Character) -> Sum:
        return checks.target_of(self.workspace.campaign, self._check(character))

    def _request(self, character: Character) -> RollRequest:
        campaign = self.workspace.campaign
        check = self._check(character)
        ability = ratings.named(campaign, check.ability)
        return RollRequest(
            undo_name=message(
                "undo.d100.check", "{who}'s {ability} roll", who=character.person, ability=ability
            ),
            start=partial(checks.resolve, campaign, check),
            rollers=(character,),
            inputs=(campaign, check),
            stakes=(character.id, self._target_of(character)),
        )

    def _warning(self, character: Character) -> str:
        state = stats.state(self.workspace.campaign, character)
        return self.side.combat_warning() if state == "active" else f"{character.name} is {state}."

    def _chance_in_words(self, target: Sum) -> str:
        if not self.preferences.shows_odds:
            return ""
        chance = percentile.chance(self.workspace.campaign, target.value)
        if chance == 0:
            return "Impossible"
        return "Certain" if chance == 1 else f"{percent(chance)} chance"

    def _terms(self, target: Sum) -> str:
        circumstances = self.side.circumstances
        if circumstances.at_hand and circumstances.lacking:
            return f"{target}. No bonus without {' and '.join(circumstances.lacking)}."
        return str(target)

    def _party_rows(self) -> tuple[Row, ...]:
        """How each of the party stands at the same roll. A party of one has nobody to compare with."""
        party = self.workspace.sheets("party")
        if not self._compares_party or len(party) < 2:
            return ()
        rows = []
        for one in party:
            target = self._target_of(one)
            chance = percent(percentile.chance(self.workspace.campaign, target.value))
            cells = (one.name, plain(target.value), chance if self.preferences.shows_odds else "")
            rows.append(Row(one.id, cells, tips={1: str(target)}))
        return tuple(rows)
