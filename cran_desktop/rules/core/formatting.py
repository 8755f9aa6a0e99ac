"""Numbers and chances as text."""

from fractions import Fraction
from functools import lru_cache

FOOT = 0.3048  # In metres.


@lru_cache(maxsize=1024)
def plain(number: float) -> str:
    """A number with a true minus sign and no needless decimals."""
    rounded = round(number, 3) + 0  # Adding 0 turns −0.0 into 0.0.
    return f"{rounded:.12g}".replace("-", "−")


def signed(number: float) -> str:
    """A number with its sign, such as "+2" or "−1"."""
    return plain(number) if number < 0 else f"+{plain(number)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 turn" or "3 turns". `plural` is for a noun that does not just add an s."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{plain(number)} {noun}"


def percent(chance: Fraction | float) -> str:
    """A chance as a whole percentage, rounded half up. It reads 0% or 100% only when it is exactly that.

    Each chance is rounded alone, so that it reads the same everywhere. Several may add up to 99% or 101%.
    """
    # As a float, 57/200 is a hair under 28.5%, and would read differently from the fraction.
    points = round(float(chance) * 100, 9)
    if points < 1 and chance > 0:
        return "<1%"
    if points > 99 and chance < 1:
        return ">99%"
    return f"{int(points + 0.5)}%"


def metres(length: float, beside: float | None = None) -> str:
    """A length to a tenth of a metre, or more finely where it would otherwise read the same as one `beside` it."""
    decimals = 3 if beside is not None and round(length, 1) == round(beside, 1) else 1
    return f"{plain(round(length, decimals))} m"


def feet(length: float) -> str:
    """A length in metres, told to a tenth of a foot."""
    return f"{plain(round(length / FOOT, 1))} ft"
