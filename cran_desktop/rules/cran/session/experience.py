"""Experience at the end of an evening."""

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import (
    Argument,
    message,
)
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import format1
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import HistoryLine, Stamp

RATINGS = {1: "poor", 2: "fair", 3: "good", 4: "excellent"}


def award(campaign: Campaign, character: Character, rating: int, stamp: Stamp) -> Outcome[Character]:
    """Awards exp. The rating goes in the character's history and not in the log, which the whole table may read."""
    if rating not in RATINGS:
        raise Refusal(f"A rating is from 1 to 4, not {rating}.")
    gained = points.award(campaign, character, rating)
    rated = message(
        "cran.history.award",
        "Evening {evening}, rated {rating}",
        evening=campaign.info.evening,
        rating=rating,
    )
    awarded = character.with_history(stamp, "award", rated, gained)
    line = say(
        message("cran.award", "{who} gains {exp} exp.", who=character.person, exp=character.amount(gained)),
        arithmetic=[message("cran.award.unspent", "{exp} unspent", exp=points.exp(campaign, awarded).left)],
        tone="good",
    )
    return Outcome((Fighter(awarded),), (line,))


def awarded_tonight(campaign: Campaign, character: Character) -> int:
    """The exp that the character has been awarded for the present evening."""
    awards = (line for line in character.history if line.kind == "award")
    return sum(line.points for line in awards if _evening_of(line) == campaign.info.evening)


def ratings_of(character: Character) -> list[int]:
    """How the character's evenings were rated, oldest first. Format 1 kept no rating apart from its words."""
    awards = (line.message for line in character.history if line.kind == "award" and line.message)
    ratings = (award.arguments.get("rating") for award in awards)
    return [rating for rating in ratings if isinstance(rating, int) and rating in RATINGS]


def _evening_of(award: HistoryLine) -> Argument | None:
    """The evening that a line of history gave exp for. None for a gift from the GM."""
    if award.message is None:
        return format1.evening_of_award(award.text)
    return award.message.arguments.get("evening")
