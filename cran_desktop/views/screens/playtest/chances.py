"""Each side's chance, as one bar."""

from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import Tally

_ENEMY_FILLS = ("hit", "shield")


def sides_in_order(setup: SimulationSetup) -> list[str]:
    return sorted(setup.sides, key=lambda side: side != setup.own_side)


def chance_parts(setup: SimulationSetup, tally: Tally) -> list[tuple[str, float, str]]:
    """For an OddsBar: one's own side, then draws, then the enemies."""
    own, *enemies = sides_in_order(setup)
    return [
        (own, tally.chance(own).share, "defended"),
        ("draw", tally.chance(None).share, "miss"),
        *((side, tally.chance(side).share, _ENEMY_FILLS[at % 2]) for at, side in enumerate(enemies)),
    ]
