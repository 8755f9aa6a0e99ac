"""Numbers that explain themselves: tooltip, log and paper all show the same terms."""

from dataclasses import dataclass
from operator import attrgetter

from cran_desktop.rules.core.formatting import plain, signed

_VALUE = attrgetter("value")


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
