"""Numbers and chances as text."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache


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
