"""What many simulated fights come to."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Literal

from cran_desktop.rules.core.formatting import percent

MAX_ROUNDS = 100
Stalemate = Literal["time", "cut off", "standoff", "nobody left"]
STALEMATES: dict[Stalemate, str] = {
    "time": f"still undecided after {MAX_ROUNDS} rounds",
    "cut off": "walls or closed doors keep the sides apart",
    "standoff": "nobody goes for the other side",
    "nobody left": "nobody is left standing",
}
Square = tuple[int, int]  # A square metre of the ground, by its top left corner.
Fate = Literal["knocked out", "maimed", "killed"]
FATES: tuple[Fate, ...] = ("knocked out", "maimed", "killed")
_VERDICTS = {
    0.95: ("A walkover", "good"),
    0.8: ("Likely to be won", "good"),
    0.6: ("A hard fight", "warn"),
    0.4: ("An even fight", "warn"),
    0.15: ("Likely to be lost", "harm"),
    0: ("A massacre", "harm"),
}
_Z = 1.96  # For 95% confidence.


@dataclass(frozen=True)
class Estimate:
    """A chance as simulation measured it: so many `hits` in so many `tries`."""

    hits: int
    tries: int

    @property
    def share(self) -> float:
        return self.hits / self.tries if self.tries else 0

    @property
    def bounds(self) -> tuple[float, float]:
        """The range that holds the true chance 19 times in 20.

        It is Wilson's interval, which stays honest near 0% and 100%.
        """
        tries = self.tries + _Z**2
        middle = (self.hits + _Z**2 / 2) / tries
        reach = _Z / tries * sqrt(self.hits * (1 - self.share) + _Z**2 / 4)
        return max(0, middle - reach), min(1, middle + reach)

    @property
    def margin(self) -> float:
        """How far the true chance may be from the measured one, either way."""
        low, high = self.bounds
        return max(self.share - low, high - self.share)

    def __str__(self) -> str:
        """Such as "62% ± 3", with a decimal only where the margin is small enough for it to mean something."""
        points = 100 * self.margin
        if points >= 1:
            return f"{percent(self.share)} ± {points:.0f}"
        share = f"{self.share:.1%}" if 0.001 <= self.share <= 0.999 else percent(self.share)
        return f"{share} ± {max(0.1, points):.1f}"


@dataclass(frozen=True)
class Tally:
    """The counts of many fights: who won, in how many rounds, and what became of each combatant.

    `wins` has the draws under None, and `stalemates` their reasons. `fates` is by combatant's id. `deaths` has for
    each side the fights in which a member died, and `falls` where the side that the GM asks about lay at the end.
    """

    wins: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    stalemates: Counter[Stalemate] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    falls: Counter[Square] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, one.name) + getattr(other, one.name) for one in fields(self)))

    @property
    def fights(self) -> int:
        return self.wins.total()

    def chance(self, side: str | None) -> Estimate:
        """The chance that a side wins, or with None of a draw."""
        return Estimate(self.wins[side], self.fights)

    def verdict(self, side: str) -> tuple[str, str]:
        """How the fight looks to one side, in words, and whether that is "good", "warn" or "harm"."""
        if self.chance(None).share >= 0.5:
            return "A stalemate", "warn"
        return next(verdict for least, verdict in _VERDICTS.items() if self.chance(side).share >= least)

    def risk(self, who: str, fate: Fate) -> Estimate:
        """The chance that one combatant meets that fate."""
        return Estimate(self.fates[who, fate], self.fights)

    def risk_of_a_death(self, side: str) -> Estimate:
        """The chance that at least one of a side is killed."""
        return Estimate(self.deaths[side], self.fights)

    @property
    def draws(self) -> str:
        """The share of draws with its commonest reason, such as "12%: walls or closed doors keep the sides apart"."""
        share = percent(self.chance(None).share)
        if not self.stalemates:
            return share
        return f"{share}: {STALEMATES[max(STALEMATES, key=self.stalemates.__getitem__)]}"

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / max(1, self.fights)

    @property
    def length(self) -> str:
        """How many rounds the fights take, in words."""
        low = self.rounds_within(0.1)
        high = self.rounds_within(0.9)
        usual = f"{low} to {high}" if low < high else low
        return f"{self.mean_rounds:.1f} on average; most take {usual}"

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which that share of the fights were over."""
        ended = 0
        for rounds, count in sorted(self.rounds.items()):
            ended += count
            if ended >= share * self.fights:
                return rounds
        return 0
