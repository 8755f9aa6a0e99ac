"""A forecast in words, and as the parts of one bar."""

from itertools import cycle

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup
from cran_desktop.rules.analysis.tally import STALEMATES

# Each part's label, its share, and the name of its colour.
ChanceParts = tuple[tuple[str, float, str], ...]
_ENEMY_FILLS = ("hit", "shield")
_FEW_FIGHTS = 200
_WIDE_RANGE = 0.4
_NOTABLE_DRAWS = 0.1
_NOTABLE_DEFEATS = 0.25


def enemy_sides(setup: SimulationSetup) -> list[str]:
    return [side for side in setup.sides if side != setup.own_side]


def chance_parts(setup: SimulationSetup, forecast: Forecast) -> ChanceParts:
    """What each side wins under any tactics, one's own first. Between them are the draws, and what tactics decide."""

    def least(side: str | None) -> float:
        return min(tally.chance(side).share for tally in forecast.tallies.values())

    own = (setup.own_side, least(setup.own_side), "defended")
    fills = zip(enemy_sides(setup), cycle(_ENEMY_FILLS), strict=False)
    others = (("draw", least(None), "miss"), *((side, least(side), fill) for side, fill in fills))
    undecided = round(1 - sum(share for _, share, _ in (own, *others)), 9)
    return (own, ("tactics decide", undecided, "miss"), *others)


def wins_in_words(forecast: Forecast) -> str:
    """Such as "Party wins 59–77%". A lone figure says which tactics it is for."""
    first, *others = forecast.tallies
    if _is_a_first_glance(forecast):
        return f"{forecast.side} wins about {forecast.wins.brief} with {first} tactics"
    if not others:
        return f"{forecast.side} wins {forecast.wins} with {first} tactics"
    return f"{forecast.side} wins {'about ' if forecast.fights < _FEW_FIGHTS else ''}{forecast.wins}"


def death_in_words(forecast: Forecast) -> str:
    """The chance of a death. Having seen none is not called 0%, and a defeat is not made to sound safe."""
    defeats = 1 - forecast.wins.share - forecast.draws.share
    proviso = ", with the fallen spared" if defeats >= _NOTABLE_DEFEATS else ""
    if not forecast.a_death.share:
        return f"{forecast.side}: nobody died in {forecast.pooled.fights:,} fights{proviso}"
    return f"Chance that one of them dies: {forecast.a_death.brief}{proviso}"


def draws_in_words(forecast: Forecast) -> str:
    """How often it is a draw and why, or nothing if that is seldom."""
    tactics = max(forecast.tallies, key=lambda one: forecast.tallies[one].chance(None).share)
    worst = forecast.tallies[tactics]
    if worst.chance(None).share < _NOTABLE_DRAWS:
        return ""
    return f"Drawn {forecast.draws.brief}: {STALEMATES[worst.stalemates.most_common(1)[0][0]]}"


def _is_a_first_glance(forecast: Forecast) -> bool:
    """Whether there has been only one run of fights, under only the first tactics."""
    return forecast.pooled.fights <= FIGHTS_PER_RUN


def verdict_on(forecast: Forecast) -> tuple[str, str] | None:
    """How the fight looks, in words, and their tone. None while it is too early to say."""
    if _is_a_first_glance(forecast):
        return None
    shares = [one.share for one in forecast.wins.estimates.values()]
    if max(shares) - min(shares) >= _WIDE_RANGE:
        return "Tactics decide it", "warn"
    return forecast.pooled.verdict(forecast.side)
