"""What the ground needs to be told by a rule system. The defaults suit one with no facing and no way to run."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.ground.engagement import Arc
from cran_desktop.rules.model.campaign import Campaign

Creature = Literal["person", "beast", "swarm"]


@dataclass(frozen=True)
class Gaits:
    """The keys of the manoeuvres that the app offers by distance. Each is empty if the system has none like it."""

    charge: str = ""  # An attack that goes further than the usual one.
    run: str = ""
    wait: str = ""


@dataclass(frozen=True, kw_only=True)
class GroundHooks:
    """A system's rules for where combatants stand."""

    gaits: Callable[[Campaign], Gaits] = lambda campaign: Gaits()
    # The arc of an attacker who is so many degrees from the defender's facing. None where facing does not count.
    arc: Callable[[Campaign, float], Arc] | None = None
    # The gap within which an enemy crowds a shooter. None where nobody is ever crowded.
    crowded_within: Callable[[Campaign], float] | None = None
    # Equal for distances that the rules treat alike, so that their odds are worked out once.
    range_band: Callable[[Campaign, float], float] = lambda campaign, metres: metres
    underfoot: tuple[str, ...] = ()  # The keys of the zones' situations that someone in flight is not in.
    # The keys of the situations that are cover.
    covers: Callable[[Campaign], Collection[str]] = lambda campaign: ()
    has_higher_ground: bool = False
    zone_situations: Callable[[Campaign], tuple[Option, ...]] = lambda campaign: ()
    # For a mount or a vehicle, by its sheet: the metres that a manoeuvre's key allows it, and an object's full speed.
    allowance: Callable[[Campaign, Any, str], Sum] = lambda campaign, sheet, manoeuvre: Sum(())
    top_speed: Callable[[Campaign, Any], float] = lambda campaign, sheet: 0
    # What someone who is no object is. Only a person rides, and a swarm carries nobody.
    creature: Callable[[Campaign, Any], Creature] = lambda campaign, sheet: "person"
    # How far off its point a circle can land, when that is so many metres away.
    scatter: Callable[[Campaign, float], float] = lambda campaign, metres: 0
