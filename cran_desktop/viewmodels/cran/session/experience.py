"""CRAN's end of the evening: a rating for each character, and the exp that it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.session import experience
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.session.evening import store_outcomes
from cran_desktop.viewmodels.session.tool import ToolModel

RATINGS = tuple(experience.RATINGS)
NO_AWARD = 0


@dataclass(frozen=True)
class AwardState:
    """One character's line. `worth` says for each of the RATINGS what it would give."""

    id: str
    name: str
    standing: str
    already_awarded: bool
    rating: int
    worth: tuple[str, ...]
    award: str
    formula: str


@dataclass(frozen=True)
class ExperienceState:
    """The party's ratings so far."""

    title: str
    hint: str
    awards: tuple[AwardState, ...]
    why_not: str


class ExperienceModel(ToolModel[ExperienceState]):
    """The evening's ratings, while the GM gives them. Nothing is stored until they are granted."""

    _ratings: Mapping[str, int] = MappingProxyType({})

    def state(self) -> ExperienceState:
        awards = tuple(self._award_of(one) for one in self.workspace.sheets("party"))
        hint = "There is nobody to award yet. Make the party on the Characters screen."
        if awards:
            hint = (
                "Rate each character from 1 (poor) to 4 (excellent). "
                "The award grows with the exp that they already have."
            )
        return ExperienceState(
            title=f"The end of evening {self.workspace.campaign.info.evening}",
            hint=hint,
            awards=awards,
            why_not="" if any(one.rating for one in awards) else "Rate at least one character.",
        )

    def rate(self, sheet_id: str, rating: int) -> None:
        self._set_ratings({**self._ratings, sheet_id: rating})

    def rate_everyone(self, rating: int) -> None:
        self._set_ratings({one.id: rating for one in self.workspace.sheets("party")})

    def grant(self) -> str:
        """Gives all the awards as one step, and returns a sentence that says so."""
        campaign = self.workspace.campaign
        outcomes = [
            experience.award(campaign, one, rating, new_stamp())
            for one in self.workspace.sheets("party")
            if (rating := self._ratings.get(one.id, NO_AWARD))
        ]
        store_outcomes(
            self.workspace, message("undo.cran.awards", "the evening's awards"), self.place, outcomes
        )
        self._set_ratings({})
        return "The awards are granted. “Next evening” in the journal begins a new page."

    def _set_ratings(self, ratings: Mapping[str, int]) -> None:
        self._ratings = ratings
        self.changed.emit()

    def _award_of(self, character: Character) -> AwardState:
        campaign = self.workspace.campaign
        rating = self._ratings.get(character.id, NO_AWARD)
        exp = points.exp(campaign, character)
        given = experience.awarded_tonight(campaign, character)
        worth = {one: points.award(campaign, character, one) for one in RATINGS}
        standing = f"{exp.total} exp in all, {plain(exp.left)} unspent"
        return AwardState(
            id=character.id,
            name=character.name,
            standing=f"Already given {given} this evening · {standing}" if given else standing,
            already_awarded=bool(given),
            rating=rating,
            worth=tuple(f"{experience.RATINGS[one].capitalize()}: {worth[one]} exp" for one in RATINGS),
            award=f"+{worth[rating]} exp" if rating else "",
            formula=f"{campaign.text('award')}, with rating {rating} and exp {exp.total}" if rating else "",
        )
