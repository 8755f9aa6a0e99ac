"""The situations that bear on an attack: those that are ticked, those that last, and those of the ground."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Term
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.manoeuvres import Situation
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.model.campaign import Campaign

_WALL_COVERS = {"light": "light_cover", "heavy": "heavy_cover"}


@dataclass(frozen=True)
class Bearing:
    """The situations that an attacker and a target are each in."""

    attacker: tuple[Situation, ...]
    target: tuple[Situation, ...]

    def terms(self, is_shot: bool) -> tuple[Term, ...]:
        """What they add to the attack. Of the target's covers, only the best counts."""
        covers = [one for one in self.target if one.cover]
        best = min(covers, key=lambda one: one.against(is_shot), default=None)
        counting = (one for one in self.target if not one.cover or one is best)
        terms = [Term(one.name, one.by(is_shot)) for one in self.attacker]
        terms += [Term(one.name, one.against(is_shot)) for one in counting]
        return tuple(term for term in terms if term.value)


def named_by(campaign: Campaign, keys: Iterable[str]) -> tuple[Situation, ...]:
    """The situations with those ids, each once. One that is retired no longer counts."""
    found = (campaign.find(Situation, key) for key in dict.fromkeys(keys))
    return tuple(one for one in found if one and one.offered)


def _of_ground(engagement: Engagement) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The keys of the situations that walls and zones put the attacker and the target in."""
    return engagement.attacker_in, (*engagement.target_in, _WALL_COVERS.get(engagement.cover, ""))


def bearing_on(context: Context[Character], target: Target[Character]) -> Bearing:
    """All that bears on an attack at one target. What is ticked is taken to hold for both."""
    command = context.command
    own, theirs = (
        [key for key in keys if key not in command.unticked] for keys in _of_ground(target.engagement)
    )
    return Bearing(
        named_by(context.campaign, (*command.situations, *context.actor.stance.situations, *own)),
        named_by(context.campaign, (*command.situations, *target.fighter.stance.situations, *theirs)),
    )


def of_area(context: Context[Character]) -> Bearing:
    """What bears on a shot at a point: only the attacker's own situations."""
    command = context.command
    in_zones = [key for key in context.actor_in if key not in command.unticked]
    return Bearing(
        named_by(context.campaign, (*command.situations, *context.actor.stance.situations, *in_zones)), ()
    )


def ground_options(campaign: Campaign, engagement: Engagement, is_shot: bool) -> tuple[Option, ...]:
    """The situations that the ground adds to an attack, each with its number, for the GM to untick."""
    own, theirs = (named_by(campaign, keys) for keys in _of_ground(engagement))
    terms = Bearing(own, theirs).terms(is_shot)
    options = []
    for one in dict.fromkeys((*own, *theirs)):
        if numbers := [signed(term.value) for term in terms if term.name == one.name]:
            options.append(Option(one.id, one.name, ", ".join(numbers)))
    return tuple(options)


def numbers_of(situation: Situation) -> str:
    """What a situation changes, such as "−20 to strike, −10 to be shot"."""
    numbers = {
        "to strike": situation.blows_by,
        "to shoot": situation.shots_by,
        "to be struck": situation.blows_against,
        "to be shot": situation.shots_against,
    }
    told = [f"{signed(number)} {words}" for words, number in numbers.items() if number]
    if situation.helpless:
        told.append("resists melee with 0")
    return ", ".join(told)


def _option(situation: Situation) -> Option:
    detail = "\n".join(filter(None, [numbers_of(situation), situation.description]))
    return Option(situation.id, situation.name, detail, once=situation.helpless)


@lru_cache(maxsize=8)
def tickable(campaign: Campaign, is_shot: bool) -> tuple[Option, ...]:
    """The situations that can be ticked for one attack: those whose numbers are all on one side."""
    options = []
    for one in campaign.offered(Situation):
        is_targets = bool(one.against(is_shot)) or (one.helpless and not is_shot)
        if is_targets != bool(one.by(is_shot)) and not one.ended_by_ready:
            options.append(_option(one))
    return tuple(options)


def tickable_for_area(campaign: Campaign) -> tuple[Option, ...]:
    """The situations to tick for a shot at a point: the attacker's own, and those that leave no Dodge."""
    offered = campaign.offered(Situation)
    return tuple(_option(one) for one in offered if (one.shots_by or one.helpless) and not one.ended_by_ready)


def lasting(campaign: Campaign) -> tuple[Option, ...]:
    """The situations that can stay on a combatant, which is all of them."""
    return tuple(map(_option, campaign.offered(Situation)))


def of_zones(campaign: Campaign) -> tuple[Option, ...]:
    """The situations that a zone can give."""
    offered = campaign.offered(Situation)
    return tuple(_option(one) for one in offered if not (one.helpless or one.ended_by_ready))


def covers(campaign: Campaign) -> list[str]:
    """The keys of the situations that are cover."""
    return [one.id for one in campaign.offered(Situation) if one.cover]
