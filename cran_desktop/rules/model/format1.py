"""Log lines and history that format 1 stored, which are English and nothing else.

This is the only code that reads sentences back. Their wording was fixed by that release, so these patterns never
need to change, and nothing that is written today comes here.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import cycle

from cran_desktop.rules.core.messages import Person, Span

_BRACKETED = re.compile(r" \((?:[^()]|\([^()]*\))*\)")
_AWARD = re.compile(r"Evening ([0-9]{1,9}),")
# While a sentence is searched for numbers, each name in it is one character of a private-use plane.
_FIRST_STAND_IN = 0xF0000
_AMOUNTS = (
    (re.compile(r" for \d+(?=\.)| by \d+(?=\.)| up to \d+ m|: [^.:]*\d[^.:]*(?=\.)| \([^()]*\d[^()]*\)"), ""),
    (re.compile(r"\b(takes|does) 0\b"), r"\1 no"),
    (re.compile(r"\b(takes|does) \d+"), r"\1"),
    (re.compile(r"\bheals \d+"), "heals"),
)


def _any_of(names: Iterable[str]) -> str:
    """A pattern for any of the names as whole words, the longest first."""
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    return rf"(?<!\w)({choices})(?!\w)"


def brief_detail(detail: str) -> str:
    """A line's arithmetic without the terms of each sum, unless the GM had a hand in it."""
    return _BRACKETED.sub(lambda terms: terms[0] if "GM" in terms[0] else "", detail)


def line_spans(text: str, about: Iterable[tuple[str, str]], harms: bool) -> list[Span]:
    """A line's text in pieces, with its people and the damage of a blow apart."""
    people = {name: Person(who, name) for who, name in about}
    damage = r"(?<= for )\d+" if harms else "(?!)"
    pieces = re.split(f"{_any_of(people)}|({damage})", text)
    # The split gives plain text, then what each of the two groups matched, and so on.
    roles = cycle(("", "who", "damage"))
    return [
        Span(piece, role, people[piece] if role == "who" else None)
        for piece, role in zip(pieces, roles, strict=False)
        if piece
    ]


def names_any(text: str, names: Iterable[str]) -> bool:
    """Whether the text has one of the names in it, in any letter case."""
    return re.search(_any_of(names), text, re.IGNORECASE) is not None


def retold(text: str, names: Mapping[str, str], with_numbers: bool) -> str:
    """A line's text with each of the `names` replaced, and perhaps without its amounts.

    A sentence that would still have a number in it is left out. Digits within the `names` do not count.
    """
    present = [name for name in names if name in text]
    stand_ins = {name: chr(_FIRST_STAND_IN + at) for at, name in enumerate(present)}
    text = re.sub(_any_of(stand_ins), lambda name: stand_ins[name[0]], text)
    if not with_numbers:
        for amount, rest in _AMOUNTS:
            text = amount.sub(rest, text)
        text = " ".join(one for one in re.split(r"(?<=\.) ", text) if not re.search(r"\d", one))
    return text.translate({ord(mark): names[name] for name, mark in stand_ins.items()})


def lists_purchase(text: str, name: str) -> bool:
    """Whether a purchase in a character's history is of the skill, attribute or ability with that name."""
    return re.search(rf", (gains |loses )?{re.escape(name)}( [0-9]|,)", f", {text},") is not None


def evening_of_award(text: str) -> int | None:
    """The evening for which a line of a CRAN character's history gave exp, if it did."""
    found = _AWARD.match(text)
    return int(found[1]) if found else None
