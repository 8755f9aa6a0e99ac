"""Numbers that explain themselves: tooltip, log and paper all show the same terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from cran_desktop.rules.core.messages import Aside, Message, Text, message, rendered

# Terms that every system has.
GM = message("term.gm", "GM")
SET_BY_GM = message("term.set_by_gm", "set by the GM")
RULED_BY_GM = message("term.ruled_by_gm", "ruled by the GM")
FROM_GM = message("term.from_gm", "from the GM")
HOUSE_RULE = message("term.house_rule", "house rule")
NO_ARMOUR = message("term.no_armour", "no armour")
WEAPON = message("term.weapon", "weapon")
AIM = message("term.aim", "Aim")

FLOOR_KEY = "term.floor"
_GM_KEYS = {term.key for term in (GM, SET_BY_GM, RULED_BY_GM, FROM_GM)}
_VALUE = attrgetter("value")


@dataclass(frozen=True)
class Term:
    """One of the numbers that a Sum adds up, and what it is for."""

    name: Text
    value: int

    @property
    def key(self) -> str:
        """Its message's key; empty for a term named after an entry or an attribute."""
        return self.name.key if isinstance(self.name, Message) else ""

    @property
    def label(self) -> str:
        return rendered(self.name)


@dataclass(frozen=True)
class Sum:
    """A number as the labelled terms that add up to it."""

    terms: tuple[Term, ...]

    @staticmethod
    def of(name: Text, value: int) -> "Sum":
        """A sum of one term."""
        return Sum((Term(name, value),))

    @property
    def value(self) -> int:
        return sum(map(_VALUE, self.terms))

    def plus(self, name: Text, value: int) -> "Sum":
        """The sum with one more term. A term of 0 explains nothing and is left out."""
        return Sum((*self.terms, Term(name, value))) if value else self

    def plus_all(self, terms: tuple[Term, ...]) -> "Sum":
        """The sum with more terms, leaving out those of 0."""
        return Sum((*self.terms, *filter(_VALUE, terms))) if terms else self

    def brought_to(self, name: Text, value: int) -> "Sum":
        """The sum with the term that makes it `value`: how caps, floors and overrides explain themselves."""
        return self.plus(name, value - self.value)

    def at_least(self, lowest: int) -> "Sum":
        """The sum, raised to `lowest` by a term of its own if it is below that."""
        if self.value >= lowest:
            return self
        return self.brought_to(message("term.floor", "never below {lowest}", lowest=lowest), lowest)

    @property
    def by_gm(self) -> bool:
        """Whether the GM had a hand in it."""
        return any(term.key in _GM_KEYS for term in self.terms)

    @cached_property
    def listed(self) -> tuple[Message, ...]:
        """The terms, as in "Sword 4, AG +1"."""
        first, *others = self.terms
        opening = message("sum.first_term", "{name} {value}", name=first.name, value=first.value)
        added = [
            message("sum.term", "{name} {value:signed}", name=one.name, value=one.value) for one in others
        ]
        return (opening, *added)

    def aside(self, after_value: bool = False) -> Aside:
        """The terms in brackets, for a log line. Right after the value, a lone term does not repeat it."""
        lone = after_value and len(self.terms) == 1
        return Aside(self.terms[0].name if lone else self.listed, self.by_gm)

    def __str__(self) -> str:
        return rendered(self.listed)


def range_term(metres: float) -> Message:
    """The name of the term for the distance of a shot."""
    # A distance that was typed reads as it was typed. One that was measured needs no more than a tenth.
    shown = metres if metres == round(metres, 3) else round(metres, 1)
    return message("term.range", "range {metres} m", metres=shown)


def size_term(metres: float) -> Message:
    """The name of the term for the size of what is shot at."""
    return message("term.size", "size {metres} m", metres=metres)


def formula_term(scores: Sequence[tuple[str, float]]) -> Message:
    """What a formula's result is called, by the scores that went into it: "from ST 12 and AG 10"."""
    if not scores:
        return HOUSE_RULE
    named = [message("term.score", "{name} {score}", name=name, score=score) for name, score in scores]
    listed = named[0]
    for other in named[1:]:
        listed = message("term.and", "{one} and {other}", one=listed, other=other)
    return message("term.from", "from {scores}", scores=listed)
