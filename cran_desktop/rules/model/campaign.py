"""A campaign as the rules see it: its lists and its house rules."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, TypeVar

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.formula import evaluate
from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.settings import Setting, Value

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True, kw_only=True)
class CampaignInfo(Record):
    """A campaign's own record: its name, its system, its house rules and which evening it is.

    A copy that came from a file has an id of its own, and is `known_as` the one that its files carry.

    `packed` is when the pack was made that a player's copy last took in, in microseconds since 1970.
    """

    shelf = "campaign"

    system: str
    description: Annotated[str, FieldSpec("Description", long=True)] = ""
    house: Mapping[str, Value] = field(default_factory=dict)
    for_player: bool = False
    evening: Annotated[int, FieldSpec("Evening", low=1, high=1_000_000)] = 1
    known_as: str = ""
    home: str = ""  # Tells one player's copy from another's.
    packed: int = 0
    uses_ground: bool = True  # Off for a GM with a real mat: no fight then has positions.
    benched: tuple[str, ...] = ()  # The ids of the party's members whose players are away.

    @property
    def shared_id(self) -> str:
        """The id under which the campaign's files travel, the same in the GM's library and a player's."""
        return self.known_as or self.id

    @property
    def awaits_pack(self) -> bool:
        """Whether this is a player's copy that has only the entries that character files have brought."""
        return self.for_player and not self.packed

    @property
    def sender(self) -> str:
        """Who a character file from this copy says that it is from."""
        return self.home or self.shared_id


@dataclass(frozen=True, eq=False)
class Campaign:
    """A whole campaign: its own record, its system's settings by key, and its entries by id.

    It is equal only to itself, so that it is a cheap key for caches.
    """

    info: CampaignInfo
    settings: Mapping[str, Setting]
    entries: Mapping[str, Entry]

    def find(self, entry_type: type[E], entry_id: str) -> E | None:
        """The entry of that type and id, or None."""
        entry = self.entries.get(entry_id)
        return entry if isinstance(entry, entry_type) else None

    def get(self, entry_type: type[E], entry_id: str) -> E:
        """The entry of that type and id. Raises Refusal if there is none."""
        if entry := self.find(entry_type, entry_id):
            return entry
        raise Refusal(f"This campaign has no {entry_type.noun} “{entry_id}”.")

    def name_of(self, entry_id: str) -> str:
        """An entry's name, or its id if the campaign has no such entry."""
        entry = self.entries.get(entry_id)
        return entry.name if entry else entry_id

    def named(self, entry_id: str, stand_in: str = "something") -> Named:
        """An entry's name, for a message. Players read the `stand_in` while it is secret."""
        entry = self.entries.get(entry_id)
        return entry.named(stand_in) if entry else Named(entry_id, entry_id, stand_in=stand_in)

    def missing_entries(self, record: Record) -> list[str]:
        """The ids that the record points at, and that no entry of this campaign has."""
        return sorted(set(references(record)) - self.entries.keys())

    def offered(self, entry_type: type[E]) -> tuple[E, ...]:
        """The entries that can be chosen today, in the campaign's order."""
        if entry_type not in self._offered:
            found = [one for one in self.entries.values() if isinstance(one, entry_type) and one.offered]
            self._offered[entry_type] = tuple(sorted(found, key=lambda entry: entry.order))
        return self._offered[entry_type]

    @cached_property
    def _offered(self) -> dict[type, tuple[Any, ...]]:
        return {}

    def with_entries(self, entries: Iterable[Entry]) -> "Campaign":
        """The campaign with these entries added, each in place of any that has its id."""
        return replace(self, entries={**self.entries, **{entry.id: entry for entry in entries}})

    def with_house_rule(self, key: str, value: Value) -> "Campaign":
        """The campaign with one setting changed.

        Setting a rule to its default resets it. Raises Refusal if the value is unfit.
        """
        if key not in self.settings:
            raise Refusal(f"There is no rule or option called “{key}”.")
        self.settings[key].check(value)
        house = {**self.info.house, key: value}
        if value == self.settings[key].default:
            del house[key]
        return replace(self, info=replace(self.info, house=house))

    def origin(self, key: str) -> str:
        """Where a setting's value comes from: "author", "starter" or "house"."""
        return "house" if key in self.info.house else self.settings[key].origin

    def value(self, key: str) -> Value:
        """A setting's value: the house rule if there is one, or else the default."""
        return self.info.house.get(key, self.settings[key].default)

    def number(self, key: str) -> int:
        """The value of a setting that is a number."""
        value = self.value(key)
        assert isinstance(value, int)
        return value

    def text(self, key: str) -> str:
        """The value of a setting as text: a formula as written, the choice of an option, or a text."""
        return str(self.value(key))

    def table(self, key: str) -> dict[int, int]:
        """The value of a setting that is a table, with its rows in order."""
        value = self.value(key)
        assert isinstance(value, dict)
        return dict(sorted((int(row), number) for row, number in value.items()))

    def exact(self, key: str, **values: float) -> float:
        """A formula's result, kept within its limits.

        A house formula was tried on the values of real play when it was set. Should it still fail on some
        other, the default stands in, because a sheet or a fight must go on. Raises Refusal if that fails too.
        """
        setting = self.settings[key]
        try:
            result = evaluate(self.text(key), **values)
        except Refusal:
            result = _default_result(setting, values)
        return min(max(result, setting.low), setting.high)

    def formula(self, key: str, **values: float) -> int:
        """A formula's result, kept within its limits and rounded down."""
        return math.floor(self.exact(key, **values))


def _default_result(setting: Setting, values: Mapping[str, float]) -> float:
    try:
        return evaluate(str(setting.default), **values)
    except Refusal as refusal:
        given = ", ".join(f"{name} {plain(value)}" for name, value in values.items())
        raise Refusal(
            f"The house rule “{setting.label}” cannot be worked out for {given}: {refusal}."
        ) from None
