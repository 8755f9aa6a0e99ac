"""Numbers that explain themselves: tooltip, log and paper all show the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

_VALUE = attrgetter("value")


@lru_cache(maxsize=1024)
def plain(number: float) -> str:
    """A number with a true minus sign and no needless decimals."""
    return f"{round(number, 3) + 0:.12g}".replace("-", "−")


def signed(number: float) -> str:
    return plain(number) if number < 0 else f"+{plain(number)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 turn" or "3 turns"."""
    return f"{plain(number)} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: Fraction | float) -> str:
    """A chance for display. It reads 0% or 100% only when it is exactly that."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def percents(chances: Sequence[Fraction | float]) -> list[str]:
    """Chances that are shown together, rounded so that they add up: those nearest to the next point go up."""
    points = [int(chance * 100) for chance in chances]
    spare = int(sum(chances) * 100 + Fraction(1, 2)) - sum(points)
    for at in sorted(range(len(points)), key=lambda at: points[at] - round(float(chances[at]) * 100, 9))[
        :spare
    ]:
        points[at] += 1
    return [
        f"{whole}%" if 1 <= chance * 100 <= 99 else percent(chance)
        for chance, whole in zip(chances, points, strict=True)
    ]


@dataclass(frozen=True)
class Term:
    label: str
    value: int


@dataclass(frozen=True)
class Sum:
    """A number as the labelled terms that add up to it."""

    terms: tuple[Term, ...]

    @staticmethod
    def of(label: str, value: int) -> "Sum":
        return Sum((Term(label, value),))

    @property
    def value(self) -> int:
        return sum(map(_VALUE, self.terms))

    def plus(self, label: str, value: int) -> "Sum":
        """With one more term. A term of 0 explains nothing and is left out."""
        return Sum((*self.terms, Term(label, value))) if value else self

    def plus_all(self, terms: tuple[Term, ...]) -> "Sum":
        return Sum((*self.terms, *filter(_VALUE, terms))) if terms else self

    def brought_to(self, label: str, value: int) -> "Sum":
        """With the term that makes the sum `value`: how caps, floors and overrides explain themselves."""
        return self.plus(label, value - self.value)

    def at_least(self, lowest: int) -> "Sum":
        return self if self.value >= lowest else self.brought_to(f"never below {plain(lowest)}", lowest)

    @property
    def account(self) -> str:
        """The terms as they follow the value, which a lone term need not repeat."""
        return str(self) if len(self.terms) > 1 else self.terms[0].label

    def __str__(self) -> str:
        first, *others = self.terms
        return ", ".join(
            [f"{first.label} {plain(first.value)}", *(f"{t.label} {signed(t.value)}" for t in others)]
        )
