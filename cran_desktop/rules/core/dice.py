"""Dice expressions such as 2d4+1: reading them, rolling them, and their exact distribution."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed

MAX_LENGTH = 100
MAX_DICE = 100
MAX_FACES = 2000  # Of all the dice together; exact odds visit every total.
MAX_CONSTANT = 100_000

_SIGNS = str.maketrans("−‐‑‒–—＋", "------+")
_TERM = re.compile(
    r"""\s* (?P<sign>[+-]?) \s*
    (?: (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|%) | (?P<constant>[0-9]+) ) \s*""",
    re.VERBOSE,
)
# A term with a sign of its own, as in "+ -1". Not "--1": some type that for a dash, and would get +1.
_TWO_SIGNS = re.compile(r"(?<![+-])(?!--)([+-])\s*([+-])(?=\s*[0-9d])")
_IN_BRACKETS = re.compile(r"(?<=[+-])\s*\(\s*([+-]?\s*[0-9]+)\s*\)")


@dataclass(frozen=True)
class Throw:
    """Dice as they fell. A face is negative where that die is subtracted."""

    faces: tuple[int, ...]
    constant: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.constant

    def __str__(self) -> str:
        dice = ", ".join(map(plain, self.faces))
        return f"{dice}; {signed(self.constant)}" if self.constant else dice


@dataclass(frozen=True)
class Dice:
    """A dice expression: groups of (count, sides), where a negative count is subtracted, and a constant.

    A roll is always the sum of the dice alone, as they lie on the table; the rules add the constant.
    """

    groups: tuple[tuple[int, int], ...]
    constant: int = 0

    @cached_property
    def totals(self) -> range:
        """Every total that the dice can show, without the constant."""
        lowest = sum(min(count, count * sides) for count, sides in self.groups)
        highest = sum(max(count, count * sides) for count, sides in self.groups)
        return range(lowest, highest + 1)

    @property
    def bare(self) -> "Dice":
        """The dice without the constant."""
        return Dice(self.groups)

    def plus(self, constant: int) -> "Dice":
        return Dice(self.groups, self.constant + constant)

    def with_more(self, count: int, sides: int) -> "Dice":
        """The expression with more dice, which join any that have as many sides and the same sign."""
        counts = Counter[int]()
        for group_count, group_sides in (*self.groups, (count, sides)):
            counts[group_sides if group_count > 0 else -group_sides] += group_count
        return Dice(tuple((n, abs(key)) for key, n in counts.items() if n), self.constant)

    def _faces(self, random: Random) -> list[int]:
        faces = []
        for count, sides in self.groups:
            sign = 1 if count > 0 else -1
            faces += [sign * random.randint(1, sides) for _ in range(abs(count))]
        return faces

    def roll(self, random: Random) -> int:
        """The sum of one roll, without the constant."""
        return sum(self._faces(random))

    def throw(self, random: Random) -> Throw:
        """One roll, with each die apart."""
        return Throw(tuple(self._faces(random)), self.constant)

    @property
    def weights(self) -> dict[int, int]:
        """In how many ways each total can come up."""
        return _weights(self.groups)

    def chance(self, totals: range) -> Fraction:
        """The exact chance of rolling one of these totals."""
        weights = self.weights
        wanted = sum(ways for total, ways in weights.items() if total in totals)
        return Fraction(wanted, sum(weights.values()))

    def chance_at_most(self, target: int) -> Fraction:
        return self.chance(range(self.totals.start, target + 1))

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.constant or not text:
            text += f"{self.constant:+}"
        return text.removeprefix("+")


THREE_D6 = Dice(((3, 6),))
D100 = Dice(((1, 100),))


@lru_cache(maxsize=256)
def _weights(groups: tuple[tuple[int, int], ...]) -> dict[int, int]:
    import icepool  # Slow to import, and not needed until odds are shown.

    total = icepool.Die([0])
    for count, sides in groups:
        total += count @ icepool.d(sides)
    return dict(total.items())


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """The dice in a text such as "3d6", "D6 + 1", "1d6 + -1" or "d%". Raises Refusal, naming what is wrong."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A dice expression may have at most {MAX_LENGTH} characters.")
    source = _with_single_signs(text.strip().lower().translate(_SIGNS))
    if not source:
        raise Refusal("The dice are missing: write something like 1d6+1.")
    dice = Dice(())
    position = 0
    while position < len(source):
        term = _TERM.match(source, position)
        if not term or (position and not term["sign"]):
            part = f": “{source[position:]}” cannot be read" if position else ""
            raise Refusal(f"“{text}” is not dice{part}. Write it like 2d6+1.")
        sign = -1 if term["sign"] == "-" else 1
        if term["constant"]:
            dice = dice.plus(sign * int(term["constant"]))
        else:
            count = int(term["count"] or 1)
            sides = 100 if term["sides"] == "%" else int(term["sides"])
            if not count or not sides:
                raise Refusal(f"“{text}” is not dice: it needs at least one die, with at least one side.")
            dice = dice.with_more(sign * count, sides)
        position = term.end()
    # "1-6" is meant as a range, and a spreadsheet may even have made a date of it.
    if "d" not in source and not _TERM.fullmatch(source):
        raise Refusal(f"“{text}” is not dice: it has no die. Write it like 2d6+1.")
    _check_limits(text, dice)
    return dice


def _with_single_signs(source: str) -> str:
    """An expression with "+ -1" and "+ (-1)" as "-1", the way that a filled-in modifier leaves them."""
    source = _IN_BRACKETS.sub(r" \1", source)
    return _TWO_SIGNS.sub(lambda signs: "+" if signs[1] == signs[2] else "-", source)


def _check_limits(text: str, dice: Dice) -> None:
    if sum(abs(count) for count, _ in dice.groups) > MAX_DICE:
        raise Refusal(f"“{text}” has too many dice: the limit is {MAX_DICE}.")
    if sum(abs(count) * sides for count, sides in dice.groups) > MAX_FACES:
        raise Refusal(f"“{text}” is too large: the dice may have {MAX_FACES:,} sides between them.")
    if abs(dice.constant) > MAX_CONSTANT:
        raise Refusal(f"“{text}” adds too much: the limit is {MAX_CONSTANT:,}.")
