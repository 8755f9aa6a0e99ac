"""What the characters of every system have."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self, TypeVar

from cran_desktop.rules.core.messages import Amount, Message, Person
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.fields import Checked, CoverAboard, FieldSpec, Size
from cran_desktop.rules.model.items import MAX_QUANTITY, BaseItem
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.wishes import MAX_WISHES, Wish

Role = Literal["party", "companion", "foe", "copy", "stash", "treasure"]
PLAYERS_ROLES: tuple[Role, ...] = ("party", "companion")
State = Literal["active", "unconscious", "dead", "broken"]
DESTROYED: tuple[State, ...] = ("dead", "broken")  # The states in which nothing more can befall someone.
HistoryKind = Literal["start", "purchase", "award", "edit", "gear"]


@dataclass(frozen=True, kw_only=True)
class HistoryLine(Checked):
    """A line of a character's history, with the points and the money that it gave (positive) or cost (negative).

    `text` is the `message` as it was rendered when it was written. Lines of format 1 have no message.
    A line about gear has the alias of its `thing`, and the `count` that came (positive) or went (negative).
    """

    id: str
    kind: HistoryKind
    text: Annotated[str, FieldSpec("Text", long=True)]
    points: Annotated[int, FieldSpec("Points", low=-(10**15), high=10**15)] = 0
    unit: str = "exp"
    date: str = ""
    message: Message | None = None
    money: Annotated[float, FieldSpec("Money", low=-(10**13), high=10**13)] = 0
    thing: str = ""
    count: Annotated[int, FieldSpec("Count", low=-MAX_QUANTITY, high=MAX_QUANTITY)] = 0

    @staticmethod
    def saying(
        what: Message,
        *,
        id: str,
        kind: HistoryKind,
        points: int,
        unit: str = "exp",
        date: str = "",
    ) -> "HistoryLine":
        """A line whose text is that message."""
        return HistoryLine(
            id=id, kind=kind, text=str(what), points=points, unit=unit, date=date, message=what
        )


@dataclass(frozen=True)
class Stamp:
    """An id and a date from outside, since rules have no clock or chance of their own."""

    id: str
    date: str = ""


@dataclass(frozen=True)
class Problem:
    """Something about a sheet that is not legal, or with `warning` only unusual.

    One that `is_caution` is for reports. The sheet itself says it better, among its system's `cautions`.
    """

    text: str
    warning: bool = False
    is_caution: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet(Record):
    """A party member, a `companion` of one (a mount, a hireling, a cart), a foe, or a foe's `copy` in one fight.

    The party's `stash` and a fight's `treasure` are sheets too, of which only the gear and money are used.

    Mappings in sheets are left out of the hash (never of equality), so that sheets can be keys of caches.
    """

    shelf = "character"

    role: Role = "party"
    description: Annotated[str, FieldSpec("Description", long=True)] = ""
    notes: Annotated[str, FieldSpec("Notes", long=True)] = ""
    player: Annotated[str, FieldSpec("Player")] = ""
    portrait: str = ""
    finished: bool = False
    is_object: bool = False
    size: Size = 1.8
    cover: CoverAboard = "none"
    money: Annotated[float, FieldSpec("Money", low=-(10**12), high=10**12)] = 0
    threat: Annotated[str, FieldSpec("Threat", "How dangerous this foe is.")] = ""
    retired: bool = False  # A foe that is kept, and no longer offered for fights.
    companions: tuple[str, ...] = ()  # The ids of the sheets that belong to this party member.
    items: tuple[BaseItem, ...] = ()  # A system narrows it to its own.
    conditions: tuple[Condition, ...] = ()
    wishes: Annotated[tuple[Wish, ...], FieldSpec("Wish list", most=MAX_WISHES)] = ()
    history: tuple[HistoryLine, ...] = field(default=(), hash=False)

    @property
    def group(self) -> str:
        return self.role

    @property
    def is_players(self) -> bool:
        """Whether a player has this sheet. It then fights as itself, not as a copy, and its numbers are no secret."""
        return self.role in PLAYERS_ROLES

    @property
    def keeps_accounts(self) -> bool:
        """Whether its gear and money are the party's, so that its history says what becomes of them."""
        return self.is_players or self.role == "stash"

    @property
    def has_had_an_award(self) -> bool:
        """Whether the character is in play, even if nobody has finished their creation."""
        return any(line.kind == "award" for line in self.history)

    @property
    def person(self) -> Person:
        """The character, for a message."""
        return Person(self.id, self.name)

    def amount(self, number: float) -> Amount:
        """A number that tells of this character, for a message."""
        return Amount(number, self.id)

    def without_traces_of(self, entry_ids: Collection[str]) -> Self:
        """The sheet without what only notes that one of these entries was used or is wished for."""
        kept = tuple(wish for wish in self.wishes if wish.skill not in entry_ids)
        return self if kept == self.wishes else replace(self, wishes=kept)

    def with_item(self, item: BaseItem) -> Self:
        """The sheet with the item of the same id replaced, or else this one added."""
        if all(one.id != item.id for one in self.items):
            return replace(self, items=(*self.items, item))
        return self.but(items=tuple(item if one.id == item.id else one for one in self.items))

    def without_item(self, item_id: str) -> Self:
        """The sheet without an item. What was in it is then in whatever held that."""
        around = next((one.inside for one in self.items if one.id == item_id), "")
        kept = (one for one in self.items if one.id != item_id)
        return replace(
            self, items=tuple(one.but(inside=around) if one.inside == item_id else one for one in kept)
        )

    def with_history(
        self,
        stamp: Stamp,
        kind: HistoryKind,
        what: Message,
        points: int = 0,
        unit: str = "exp",
    ) -> Self:
        """The sheet with one more line of history."""
        line_id = f"{stamp.id}-{len(self.history)}"
        line = HistoryLine.saying(what, id=line_id, kind=kind, points=points, unit=unit, date=stamp.date)
        return replace(self, history=(*self.history, line))


S = TypeVar("S", bound=Sheet)
