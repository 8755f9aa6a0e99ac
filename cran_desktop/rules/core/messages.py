"""Messages: what the app says, kept as a key, a template and typed arguments until it is shown.

Logic looks at keys and arguments, never at the English. A message carries its own template, so a stored one reads
as it was written, and a translation needs only a catalogue of templates by key.

A placeholder is `{name}` or `{name:style}`. The styles are `signed` (+2), `lower`, `percentile` (07), and a noun to
count with, as in `{days:day|days}`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from cran_desktop.rules.core.formatting import plain

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone in a message, who may be hidden from the players or known to them by another name."""

    person: str
    name: str


@dataclass(frozen=True, slots=True)
class Named:
    """The name of something that has an id, such as an entry. While it is secret, players read the `stand_in`."""

    id: str
    name: str
    secret: bool = False
    stand_in: str = "something"


@dataclass(frozen=True, slots=True)
class Amount:
    """A number that tells of someone, whose id is `of`. Players learn only their own."""

    amount: int | float
    of: str


@dataclass(frozen=True, slots=True)
class Aside:
    """A remark in brackets, such as the terms of a sum. A brief rendering has only those that are `important`."""

    remark: "Text"
    important: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    """A sentence or a phrase. `public` is its template for those who may not know its amounts, if there is one."""

    key: str
    template: str
    arguments: "Mapping[str, Argument]" = field(default_factory=dict, hash=False)
    public: str | None = None

    def filled(self, **arguments: "Argument") -> "Message":
        """The message with more of its arguments."""
        return Message(self.key, self.template, {**self.arguments, **arguments}, self.public)

    def __str__(self) -> str:
        return rendered(self)


# A plain string is a user's text or a game's abbreviation. A tuple is a list, shown with commas.
Item = str | int | float | Message | Named | Person | Amount | Aside
Argument = Item | tuple[Item, ...]
Text = str | Message | Named | Person | tuple[Item, ...]


class Span(NamedTuple):
    """A stretch of a rendered message: the `argument` that filled the placeholder called `role`, or fixed words."""

    text: str
    role: str = ""
    argument: Argument | None = None


_COMMA = Span(", ")


def message(key: str, template: str, /, public: str | None = None, **arguments: Argument) -> Message:
    """A Message, written where it is said. A test holds each key to one template."""
    return Message(key, template, arguments, public)


def rendered(text: Argument, brief: bool = False) -> str:
    """The text in English."""
    if isinstance(text, str):
        return text
    return "".join([span.text for span in spans(text, brief)])


def spans(text: Argument, brief: bool = False, role: str = "", style: str = "") -> list[Span]:
    """The text in English, piece by piece, so that names and amounts can be marked."""
    found: list[Span] = []
    if isinstance(text, Message):
        for piece in _pieces(text.template):
            if isinstance(piece, Span):
                found.append(piece)
            else:
                found += spans(text.arguments.get(piece.name, ""), brief, piece.name, piece.style)
    elif isinstance(text, tuple):
        for item in text:
            found += [_COMMA, *spans(item, brief, role, style)]
        del found[:1]  # No comma before the first.
    elif isinstance(text, Aside):
        if text.important or not brief:
            found = [Span(" ("), *spans(text.remark, brief), Span(")")]
    else:
        found = [Span(_styled(text, style), role, text)]
    return found


class _Placeholder(NamedTuple):
    """A gap in a template: the name of its argument, and the style to show that in."""

    name: str
    style: str


@lru_cache(maxsize=1024)
def _pieces(template: str) -> list[Span | _Placeholder]:
    """A template as fixed words and placeholders.

    Each argument is used only once, or a message in a file could multiply itself at every level.
    """
    pieces: list[Span | _Placeholder] = []
    used = set()
    position = 0
    for found in _PLACEHOLDER.finditer(template):
        pieces.append(Span(template[position : found.start()]))
        if found[1] not in used:
            pieces.append(_Placeholder(found[1], found[2] or ""))
        used.add(found[1])
        position = found.end()
    return [*pieces, Span(template[position:])]


def _styled(value: str | float | Named | Person | Amount, style: str) -> str:
    """One argument as text, in one of the styles that the module's docstring lists."""
    if isinstance(value, Named | Person):
        value = value.name
    if isinstance(value, str):
        return value.lower() if style == "lower" else value

    number = value.amount if isinstance(value, Amount) else value
    digits = str(number).replace("-", "−") if isinstance(number, int) else plain(number)
    if style == "signed" and number >= 0:
        return f"+{digits}"
    if style == "percentile":
        return digits.zfill(2)
    singular, counts, plural = style.partition("|")
    if counts:
        return f"{digits} {singular if number == 1 else plural}"
    return digits


def arguments_in(text: Argument) -> Iterator[str | float | Named | Person | Amount]:
    """Every plain argument of a text, however deep."""
    if isinstance(text, Message):
        for argument in text.arguments.values():
            yield from arguments_in(argument)
    elif isinstance(text, tuple):
        for item in text:
            yield from arguments_in(item)
    elif isinstance(text, Aside):
        yield from arguments_in(text.remark)
    else:
        yield text


def change(name: Text, before: Argument, after: Argument) -> Message:
    """A value before and after, such as "Strength 10 → 12"."""
    return message("change", "{name} {before} → {after}", name=name, before=before, after=after)
