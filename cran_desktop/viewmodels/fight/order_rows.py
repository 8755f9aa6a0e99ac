"""The rows of the turn order: a card for one combatant, or a fold that holds several."""

from collections.abc import Collection
from dataclasses import dataclass

from cran_desktop.rules.combat import mobs
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.interface.health import Vitals

GONE = "gone"  # The key of the fold of those who are out of the fight.


@dataclass(frozen=True)
class TurnOrderCard:
    """One combatant in the turn order. `key` is the digit that makes them the target.

    `out` says why they take no turns, such as "dead", "fled" or "round 3".
    """

    id: str
    name: str
    side: str
    rank: str
    vitals: Vitals
    out: str
    notes: tuple[str, ...]
    is_ailing: bool  # Under a condition, or anything else that the GM should know of.
    acting: bool
    has_acted: bool
    targeted: bool
    key: str
    selected: bool = False
    portrait: str = ""  # In base 64.
    conditions: tuple[str, ...] = ()  # Which are also among the `notes`.

    @property
    def out_in_words(self) -> str:
        """As a card says it. Someone who lies burning must not look merely unconscious."""
        if self.vitals.state == "unconscious" and self.conditions:
            return f"down · {', '.join(self.conditions)}"
        return self.out

    @property
    def number(self) -> str:
        """What tells them from their like."""
        return mobs.name_and_number(self.name)[1] or "1"

    @property
    def spoken(self) -> str:
        """All that the card shows, in words."""
        vitals = self.vitals
        roles = {
            "acting": self.acting,
            "target": self.targeted,
            "has acted": self.has_acted,
            "selected": self.selected,
        }
        words = [self.name, *(role for role, applies in roles.items() if applies), self.side]
        words += [vitals.health, self.out or vitals.word, vitals.doing, *vitals.alerts, *self.notes]
        return ", ".join(filter(None, words))


@dataclass(frozen=True)
class Fold:
    """A mob of like foes, or those who are gone. When it `is_open`, its members' own cards follow it."""

    key: str
    name: str
    members: tuple[TurnOrderCard, ...]
    is_open: bool

    @property
    def has_pips(self) -> bool:
        """Whether it shows each member in small."""
        return not self.is_open and self.key != GONE

    @property
    def summary(self) -> str:
        """What is worth knowing of its members at a glance: "2 hurt, 1 stunned", or "all unhurt"."""
        words = [
            word
            for one in self.members
            for word in ([one.out] if one.out else [one.vitals.word, *one.vitals.alerts])
        ]
        if self.key != GONE and len(set(words)) == 1:
            return words[0]
        return mobs.counted_words([word for word in words if word not in ("unhurt", "intact")])

    @property
    def shared_notes(self) -> tuple[str, ...]:
        """The notes that all its members have."""
        return tuple(note for note in self.members[0].notes if all(note in one.notes for one in self.members))

    @property
    def spoken(self) -> str:
        return f"{self.name}, {self.summary}, {'unfolded' if self.is_open else 'folded'}"


Row = TurnOrderCard | Fold


def members_of(row: Row) -> tuple[TurnOrderCard, ...]:
    """All for whom a row stands."""
    return row.members if isinstance(row, Fold) else (row,)


def shown_in(row: Row) -> tuple[TurnOrderCard, ...]:
    """Those who have no other row than this one."""
    return () if isinstance(row, Fold) and row.is_open else members_of(row)


def rows_of(scene: Scene, cards: tuple[TurnOrderCard, ...], opened: Collection[str]) -> tuple[Row, ...]:
    """The rows for a fight's cards, with the folds of those keys open."""
    by_id = {card.id: card for card in cards}
    order = mobs.folded_order(scene)
    rows: list[Row] = []

    def add_fold(key: str, name: str, ids: tuple[str, ...]) -> None:
        fold = Fold(key, name, tuple(by_id[who] for who in ids), key in opened)
        rows.extend((fold, *fold.members) if fold.is_open else (fold,))

    for place in order.places:
        first = by_id[place[0]]
        if len(place) == 1:
            rows.append(first)
            continue
        name = mobs.name_and_number(first.name)[0]
        add_fold(f"{scene.fight.id} {first.side} {first.out} {name}", f"{name} × {len(place)}", place)
    if order.gone:
        add_fold(GONE, f"{len(order.gone)} out", order.gone)
    return tuple(rows)
