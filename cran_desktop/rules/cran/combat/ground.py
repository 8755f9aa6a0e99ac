"""CRAN on the ground: how far one moves, arcs, and the situations that an engagement comes to."""

from dataclasses import dataclass
from math import ceil

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.manoeuvres import COVERS, Manoeuvre, Situation
from cran_desktop.rules.ground.engagement import Arc, Engagement
from cran_desktop.rules.interface.action import distance_term
from cran_desktop.rules.interface.ground_hooks import Creature, Gaits, GroundHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import unless_rooted

CROWDED = "crowded"
_ARCS = {"flank": "flank", "behind": "from-behind"}
_HIGHER_GROUND = "higher-ground"


@dataclass(frozen=True)
class Circumstances:
    """The ids of the situations that the ground brings to an attack: to its AT, and to the defence against it."""

    attack: tuple[str, ...] = ()
    defence: tuple[str, ...] = ()
    crowded: bool = False


def circumstances(engagement: Engagement, is_missile: bool, unticked: tuple[str, ...] = ()) -> Circumstances:
    """What an engagement comes to. Only the best cover counts, and it and crowding only for missiles."""
    both = [_ARCS.get(engagement.arc, ""), _HIGHER_GROUND if engagement.from_above else ""]
    # A zone of cover, such as undergrowth, shelters whoever is in it.
    covers = [one for one in COVERS.values() if one in (COVERS.get(engagement.cover), *engagement.target_in)]
    if is_missile:
        both += covers[-1:]

    def counting(zone_situations: tuple[str, ...]) -> tuple[str, ...]:
        found = (*both, *(one for one in zone_situations if one not in COVERS.values()))
        return tuple(one for one in found if one and one not in unticked)

    crowded = is_missile and engagement.crowded and CROWDED not in unticked
    return Circumstances(counting(engagement.attacker_in), counting(engagement.target_in), crowded)


def terms(campaign: Campaign, engagement: Engagement, is_missile: bool) -> tuple[Option, ...]:
    """All that the ground adds to an attack, each with its numbers, for the GM to untick."""
    found = circumstances(engagement, is_missile)
    options = []
    if is_missile:
        options.append(distance_term(engagement, _range_modifier(campaign, engagement.metres or 0)))
    if found.crowded:
        options.append(Option(CROWDED, "Crowded", f"AT {signed(campaign.number('crowded'))}"))
    for key in dict.fromkeys(found.attack + found.defence):
        situation = campaign.find(Situation, key)
        if situation is None:
            continue
        numbers = []
        at = situation.at_by_bearer if key in found.attack else 0
        if key in found.defence:
            at += situation.at_against_bearer
        if at:
            numbers.append(f"AT {signed(at)}")
        if situation.defence and key in found.defence:
            numbers.append(f"DEF {signed(situation.defence)}")
        if numbers or (situation.allows != "any" and key in found.defence):
            options.append(Option(key, situation.name, ", ".join(numbers)))
    return tuple(options)


def _range_modifier(campaign: Campaign, metres: float) -> int:
    return campaign.formula("range", metres=metres)


def _arc(campaign: Campaign, degrees: float) -> Arc:
    if degrees <= campaign.number("front_arc"):
        return "front"
    return "flank" if degrees <= campaign.number("flank_arc") else "behind"


def gaits(campaign: Campaign) -> Gaits:
    """The first manoeuvres on offer that do what Charge, Run and Wait do, whatever the GM has called them."""

    def first(actions: tuple[str, ...], movement: str) -> str:
        offered = campaign.offered(Manoeuvre)
        return next((one.id for one in offered if one.action in actions and one.movement == movement), "")

    return Gaits(
        first(("melee attack", "attack"), "full"), first(("nothing",), "double"), first(("nothing",), "full")
    )


@cached_by_identity
def movement(campaign: Campaign, character: Character, manoeuvre: Manoeuvre) -> Sum:
    """How many metres the character may move in a manoeuvre."""
    move = stats.move(campaign, character)
    full = move.value
    metres = {"none": 0, "1 m": min(1, full), "half": ceil(full / 2), "full": full, "double": 2 * full}
    name = message(
        "cran.term.movement", "{manoeuvre}: {movement}", manoeuvre=manoeuvre.name, movement=manoeuvre.movement
    )
    return unless_rooted(character, move.brought_to(name, metres[manoeuvre.movement]))


def _zone_situations(campaign: Campaign) -> tuple[Option, ...]:
    """Those that hang on where one is, and not on where the other is."""
    others = (*_ARCS.values(), _HIGHER_GROUND)
    offered = (one for one in campaign.offered(Situation) if one.id not in others and not one.ended_by_ready)
    return tuple(Option(one.id, one.name, one.description) for one in offered if one.allows != "none")


def _creature(campaign: Campaign, character: Character) -> Creature:
    body = stats.body_of(campaign, character)
    if body.most_damage is not None and len(body.locations) == 1:
        return "swarm"
    return "person" if body.hands else "beast"


GROUND_HOOKS = GroundHooks(
    gaits=gaits,
    allowance=lambda campaign, carrier, key: movement(campaign, carrier, campaign.get(Manoeuvre, key)),
    top_speed=lambda campaign, vehicle: vehicle.overrides.get("Move", 0),
    creature=_creature,
    arc=_arc,
    crowded_within=lambda campaign: campaign.number("crowded_within") / 100,
    range_band=_range_modifier,
    underfoot=("bad-footing",),
    covers=lambda campaign: COVERS.values(),
    has_higher_ground=True,
    zone_situations=_zone_situations,
)
