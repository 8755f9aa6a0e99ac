"""A fight's outlook over several tactics. Nobody knows how well it will be played, so each chance is a range."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import fmean

from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import Estimate, Fate, Tally
from cran_desktop.rules.core.formatting import percent

# Behind the Fight screen's estimate and each way of tuning, so that the one shows what the other promised.
ESTIMATE_FIGHTS = 200


@dataclass(frozen=True)
class Spread:
    """One chance, as it was measured under each of one or more tactics."""

    estimates: Mapping[Tactics, Estimate]

    @property
    def share(self) -> float:
        """The middle of the range."""
        return fmean(one.share for one in self.estimates.values())

    @property
    def margin(self) -> float:
        """The margin of error of that middle, where all were measured equally often."""
        each = self.estimates.values()
        return Estimate(sum(one.hits for one in each), sum(one.tries for one in each)).margin

    @property
    def bounds(self) -> tuple[float, float]:
        """The range, widened by the margins of error of its ends."""
        ends = [end for one in self.estimates.values() for end in one.bounds]
        return min(ends), max(ends)

    @property
    def brief(self) -> str:
        """Such as "59–77%", or "62%" where the tactics agree."""
        shares = [one.share for one in self.estimates.values()]
        low = percent(min(shares)).replace("<1", "0").replace(">99", "100")
        high = percent(max(shares)).replace("<1", "0").replace(">99", "100")
        return percent(self.share) if low == high else f"{low.removesuffix('%')}–{high}"

    @property
    def in_full(self) -> str:
        """Such as "plain 77% ± 2, smart 59% ± 2"."""
        return ", ".join(f"{tactics} {one}" for tactics, one in self.estimates.items())

    def __str__(self) -> str:
        """The range, or under only one tactics the chance with its margin of error."""
        first, *others = self.estimates.values()
        return self.brief if others else str(first)


@dataclass(frozen=True)
class Forecast:
    """What came of one fight under each of one or more tactics, as one `side` sees it."""

    side: str
    tallies: Mapping[Tactics, Tally]

    def __add__(self, other: "Forecast") -> "Forecast":
        """The fights of two forecasts together, which are for the same side and tactics."""
        return Forecast(self.side, {one: tally + other.tallies[one] for one, tally in self.tallies.items()})

    def _spread(self, read: Callable[[Tally], Estimate]) -> Spread:
        return Spread({tactics: read(tally) for tactics, tally in self.tallies.items()})

    @property
    def wins(self) -> Spread:
        return self._spread(lambda tally: tally.chance(self.side))

    @property
    def draws(self) -> Spread:
        return self._spread(lambda tally: tally.chance(None))

    @property
    def a_death(self) -> Spread:
        """The chance that at least one of the side is killed."""
        return self._spread(lambda tally: tally.risk_of_a_death(self.side))

    def risk(self, who: str, fate: Fate) -> Spread:
        return self._spread(lambda tally: tally.risk(who, fate))

    @property
    def fights(self) -> int:
        """How often it has been fought under the tactics that have had the fewest fights."""
        return min(tally.fights for tally in self.tallies.values())

    @property
    def pooled(self) -> Tally:
        """All the fights together, whatever their tactics."""
        return sum(self.tallies.values(), Tally())
