"""Experience at the end of an evening."""

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Stamp

RATINGS = {1: "poor", 2: "fair", 3: "good", 4: "excellent"}


def _occasion(campaign: Campaign) -> str:
    return f"Evening {campaign.info.evening},"


def grant(campaign: Campaign, character: Character, rating: int, stamp: Stamp) -> Outcome[Character]:
    """The rating goes in the character's history and not in the log, which the whole table may read."""
    if rating not in RATINGS:
        raise Refusal(f"A rating is from 1 to 4, not {rating}.")
    gained = points.award(campaign, character, rating)
    awarded = character.with_history(stamp, "award", f"{_occasion(campaign)} rated {rating}", gained)
    unspent = points.exp(campaign, awarded).left
    line = say(f"{character.name} gains {gained} exp.", character, detail=f"{unspent} unspent", tone="good")
    return Outcome((Fighter(awarded),), (line,))


def granted_tonight(campaign: Campaign, character: Character) -> int:
    awards = (deed for deed in character.history if deed.kind == "award")
    return sum(deed.points for deed in awards if deed.text.startswith(_occasion(campaign)))
