"""An engagement: all that the rules are told of where two combatants stand."""

from typing import Literal, NamedTuple

Arc = Literal["front", "flank", "behind"]
Cover = Literal["none", "light", "heavy"]


class Engagement(NamedTuple):
    """The range, arc and cover between an attacker and one target. `metres` is None where nobody knows.

    It is small and hashable, so that all who are placed alike share their odds and the simulator's cache.
    """

    metres: float | None = None
    arc: Arc = "front"
    cover: Cover = "none"


UNPLACED = Engagement()
