"""The defences that someone can declare against an attack."""

from dataclasses import dataclass

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Choice, Option
from cran_desktop.rules.core.explained import (
    GM,
    Sum,
    Term,
)
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import stops_defending

DEFENCES = ("block", "parry", "dodge")
_NO_HANDS = "they have no hands"
_STUNNED = message("cran.term.stunned", "stunned")


def situations(campaign: Campaign, ids: tuple[str, ...]) -> list[Situation]:
    """The situations of those ids that the campaign has, each once."""
    found = (campaign.find(Situation, one) for one in dict.fromkeys(ids))
    return [situation for situation in found if situation]


def defences_left(campaign: Campaign, fighter: Fighter[Character]) -> int:
    """How many blocks and parries the fighter has left until their next turn. They share one pool."""
    manoeuvre = campaign.find(Manoeuvre, fighter.stance.manoeuvre)
    allowed = ratings.defences_a_turn(campaign, fighter.sheet, arms.training(campaign, fighter.sheet)).value
    if manoeuvre:
        allowed += manoeuvre.extra_defences
    return max(0, allowed - fighter.stance.defences_used)


@dataclass(frozen=True)
class Defences:
    """The DEF of each defence that is open, and the choice between them."""

    ratings: dict[str, Sum]
    choice: Choice


@cached_by_identity
def available_defences(
    campaign: Campaign, defender: Fighter[Character], passing: tuple[str, ...], modifier: int, speed: int
) -> Defences:
    """The defences against an attack with those `passing` situations, the GM's modifier and a missile's speed.

    It is told no more than that, so that all ways to attack someone share the work.
    """
    character = defender.sheet
    stance = defender.stance
    manoeuvre = campaign.find(Manoeuvre, stance.manoeuvre)
    circumstances: list[Manoeuvre | Situation] = [manoeuvre] if manoeuvre else []
    circumstances += situations(campaign, stance.situations + passing)
    modifiers = (
        *(Term(one.name, one.defence) for one in circumstances),
        Term(_STUNNED, campaign.number("stunned_def") if stance.stunned else 0),
        Term(GM, modifier),
    )
    training = arms.training(campaign, character)
    open_defences: dict[str, Sum] = {}
    options = []
    for defence in DEFENCES:
        obstacle = _obstacle(campaign, defender, defence, circumstances)
        if obstacle:
            why_not = f"{character.name} cannot {defence}: {obstacle}."
            hidden = obstacle == _NO_HANDS
            options.append(
                Option(defence, defence.title(), unavailable=why_not, obstacle=f"{obstacle}.", hidden=hidden)
            )
            continue
        rating = ratings.defence_rating(campaign, character, training, defence, speed).plus_all(modifiers)
        open_defences[defence] = rating
        options.append(Option(defence, f"{defence.title()} DEF {plain(rating.value)}", str(rating)))
    # On a tie the dodge is best: it costs nothing and risks no gear.
    best = max(open_defences, key=lambda one: (open_defences[one].value, one == "dodge"), default="none")
    options.append(Option("none", "None"))
    choice = Choice("defence", character.id, f"{character.name} declares a defence", tuple(options), best)
    return Defences(open_defences, choice)


def _obstacle(
    campaign: Campaign, defender: Fighter[Character], defence: str, circumstances: list[Manoeuvre | Situation]
) -> str:
    """Why the defender cannot block, parry or dodge, or nothing if they can."""
    character = defender.sheet
    if character.is_object:
        return "it is an object"
    if defence != "dodge" and not stats.body_of(campaign, character).hands:
        return _NO_HANDS
    state = stats.state(campaign, character)
    if state != "active":
        return f"they are {state}"
    if condition := stops_defending(character):
        return f"{condition.name} allows no defence"
    for one in circumstances:
        if one.allows == "none":
            return f"{one.name} allows no defence"
        if one.allows == "dodge only" and defence != "dodge":
            return f"{one.name} allows only a dodge"
    if defence == "block" and not arms.shield_of(campaign, character):
        return "they have no shield up"
    if defence == "parry" and not arms.parrying(campaign, character):
        return "they have no melee weapon in hand and no unarmed style"
    if defence != "dodge" and not defences_left(campaign, defender):
        return "no block or parry is left this turn"
    return ""
