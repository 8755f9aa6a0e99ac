"""An engagement: all that the rules are told of where two combatants stand."""

from typing import Literal, NamedTuple

Arc = Literal["front", "flank", "behind"]
Cover = Literal["none", "light", "heavy"]
ARCS: tuple[Arc, ...] = ("front", "flank", "behind")  # From the mildest.
COVERS: tuple[Cover, ...] = ("none", "light", "heavy")

USUAL_REACH = 1.5  # In metres, of a touch or of a weapon that gives no other.
DISTANCE = "distance"  # The key by which the GM unticks the range that the ground has filled in.


class Engagement(NamedTuple):
    """How an attacker stands to one target. `metres` is None where nobody knows.

    It is small and hashable, so that all who are placed alike share their odds and the simulator's cache.
    """

    metres: float | None = None
    arc: Arc = "front"
    cover: Cover = "none"
    crowded: bool = False
    from_above: bool = False
    # The keys of the situations that zones put each of the two in.
    attacker_in: tuple[str, ...] = ()
    target_in: tuple[str, ...] = ()


UNPLACED = Engagement()
