"""One change that a character file offers, and how changes and lines of history belong together."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cran_desktop.exchange.files.documents import validated
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Parts, Shape, SheetPart
from cran_desktop.rules.core.messages import Message, Named, arguments_in, message
from cran_desktop.rules.model import format1
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import HistoryLine

Answer = Literal["ours", "theirs", "both"]
_REJECTED = message("history.rejected", "Not accepted by the GM: {changes}")


@dataclass(frozen=True, kw_only=True)
class SheetChange:
    """A change to one part of a sheet. `values` and `options` give the part, and its words, for each answer.

    A conflict has no usual answer. It is a `repeat` if both sides made the same change: "ours" counts it once, and
    "theirs" twice. A `rejected` change takes back something that the GM did not accept.

    A change that `is_deal` is a purchase or the like, whose text says it all, and has no values of its own. The two
    halves of a gift, on two sheets, have the same `stamp`.
    """

    part: SheetPart
    heading: str
    subject: Named
    text: str
    flag: str
    conflict: bool
    repeat: bool = False
    rejected: bool = False
    is_deal: bool = False
    takes_back: bool = False
    stamp: str = ""
    values: Mapping[Answer, Any]
    options: Mapping[Answer, str]

    @property
    def title(self) -> str:
        return self.subject.name

    @property
    def sentence(self) -> str:
        """The whole change in words."""
        return self.text if self.is_deal else f"{self.title}: {self.text}"


def repeated_rows(shape: Shape, base: Parts, here: Parts, there: Parts) -> set[SheetPart]:
    """The rows that they added or removed, where we did the same to a like row with another id."""

    def deeds(side: Parts, other: Parts) -> dict[SheetPart, Hashable]:
        done: dict[SheetPart, Hashable] = {}
        for part in {**base, **side}:
            before, after, elsewhere = (parts.get(part, ABSENT) for parts in (base, side, other))
            row = after if before is ABSENT else before
            is_one_sided = (before is ABSENT) != (after is ABSENT) and elsewhere == before
            if part.field in shape.likeness and is_one_sided and isinstance(row, dict):
                done[part] = (part.field, after is ABSENT, shape.likeness[part.field](row))
        return done

    ours = Counter(deeds(here, there).values())
    repeated = set()
    for part, deed in deeds(there, here).items():
        if ours[deed]:
            ours[deed] -= 1
            repeated.add(part)
    return repeated


def rejection_of(changes: Sequence[SheetChange]) -> Message:
    """What a character's history says of the changes that the GM turned down."""
    return _REJECTED.filled(changes=tuple(dict.fromkeys(one.subject for one in changes)))


def rejected_in(change: SheetChange) -> set[str]:
    """The aliases of the subjects that an arriving line of history says the GM turned down."""
    if change.part.field != "history" or change.values["ours"] is not ABSENT:
        return set()
    line = validated(HistoryLine, change.values["theirs"])
    if line.points or line.message is None or line.message.key != _REJECTED.key:
        return set()
    return _names_in(line.message)


def leaders_of(
    change: SheetChange, others: Sequence[SheetChange], bought: Collection[str]
) -> list[SheetPart] | None:
    """The changes that a line of history only records, and comes and goes with. None if it stands on its own.

    A line with no leaders always comes. `bought` are the fields that purchases change.
    """
    if change.part.field != "history":
        return None
    lines = [validated(HistoryLine, line) for line in change.values.values() if line is not ABSENT]
    if all(line.kind == "start" for line in lines):
        return [one.part for one in others if one.part.field == "finished"]
    if rejected_in(change):
        return []
    if len(lines) > 1 or lines[0].kind != "purchase":
        return None
    return [one.part for one in others if one.part.field in bought and _records(lines[0], one)] or None


def _records(purchase: HistoryLine, change: SheetChange) -> bool:
    if purchase.message is None:
        return format1.lists_purchase(purchase.text, change.title)
    return alias(change.subject.id) in _names_in(purchase.message)


def _names_in(told: Message) -> set[str]:
    return {alias(one.id) for one in arguments_in(told) if isinstance(one, Named)}
