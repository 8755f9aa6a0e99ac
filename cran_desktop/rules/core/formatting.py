"""Numbers and chances as text."""

from collections.abc import Sequence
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
    """A chance as a whole percentage, rounded half up. It reads 0% or 100% only when it is exactly that."""
    return _as_percent(chance, int(_points(chance) + 0.5))


def percents(shares: Sequence[Fraction | float], main: int = 0) -> list[str]:
    """The parts of one whole as whole percentages that add up to 100, where "<1%" stands for 0 or 1.

    The `main` part reads as it does alone, since it is also shown elsewhere. Of the others, those nearest to the
    next whole number are rounded up.
    """
    if not shares:
        return []
    points = [_points(share) for share in shares]
    whole = [int(one) for one in points]
    whole[main] = int(points[main] + 0.5)
    others = [at for at in range(len(shares)) if at != main % len(shares)]
    others.sort(key=lambda at: whole[at] - points[at])
    for at in others[: int(sum(points) + 0.5) - sum(whole)]:
        whole[at] += 1
    return [_as_percent(share, rounded) for share, rounded in zip(shares, whole, strict=True)]


def _points(chance: Fraction | float) -> float:
    # As a float, 57/200 is a hair under 28.5%, and would read differently from the fraction.
    return round(float(chance) * 100, 9)


def _as_percent(chance: Fraction | float, rounded: int) -> str:
    if _points(chance) < 1 and chance > 0:
        return "<1%"
    if _points(chance) > 99 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def metres(length: float, beside: float | None = None) -> str:
    """A length to a tenth of a metre, or more finely where it would otherwise read the same as one `beside` it."""
    decimals = 3 if beside is not None and round(length, 1) == round(beside, 1) else 1
    return f"{plain(round(length, decimals))} m"


def feet(length: float) -> str:
    """A length in metres, told to a tenth of a foot."""
    return f"{plain(round(length / FOOT, 1))} ft"
