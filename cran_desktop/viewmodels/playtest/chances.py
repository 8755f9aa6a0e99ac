"""Each side's chance, as the parts of one bar."""

from itertools import cycle

from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import Tally

# Each part's label, its share, and the name of its colour.
ChanceParts = tuple[tuple[str, float, str], ...]
_ENEMY_FILLS = ("hit", "shield")


def enemy_sides(setup: SimulationSetup) -> list[str]:
    return [side for side in setup.sides if side != setup.own_side]


def chance_parts(setup: SimulationSetup, tally: Tally) -> ChanceParts:
    """One's own side, then draws, then the enemies."""
    own = (setup.own_side, tally.chance(setup.own_side).share, "defended")
    draws = ("draw", tally.chance(None).share, "miss")
    enemies = zip(enemy_sides(setup), cycle(_ENEMY_FILLS), strict=False)
    return (own, draws, *((side, tally.chance(side).share, fill) for side, fill in enemies))
