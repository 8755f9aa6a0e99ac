"""Numbers and chances as text."""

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
    """A chance as a whole percentage, rounded half up. It reads 0% or 100% only when it is exactly that.

    Each chance is rounded alone, so that it reads the same everywhere. Several may add up to 99% or 101%.
    """
    # As a float, 57/200 is a hair under 28.5%, and would read differently from the fraction.
    points = round(float(chance) * 100, 9)
    if chance > 0 and points < 1:
        return "<1%"
    if chance < 1 and points > 99:
        return ">99%"
    return f"{int(points + 0.5)}%"
