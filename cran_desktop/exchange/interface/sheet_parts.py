"""A sheet taken apart into what can change on its own, and how two changes to one part combine."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import reduce
from typing import Any, NamedTuple


class Missing(Enum):
    """Why a part has no value."""

    ABSENT = "the sheet has no such part"
    UNKNOWN = "the two sides never agreed on it"


ABSENT = Missing.ABSENT
UNKNOWN = Missing.UNKNOWN


class SheetPart(NamedTuple):
    """A field, or one `key` of it. `repeat` tells apart equal keys, such as an ability taken twice."""

    field: str
    key: Any = None
    repeat: int = 0


Parts = dict[SheetPart, Any]


@dataclass(frozen=True)
class Shape:
    """How a sheet comes apart. A field that is not named here is one part, whatever it holds."""

    # Lists, with the keys that say which row is which. With none, the list holds plain ids.
    lists: Mapping[str, tuple[str, ...]]
    # Objects whose every key is a part.
    tables: tuple[str, ...]
    # Numbers that are spent and gained, by their way down from the sheet, each with the least that it may be.
    counters: Mapping[tuple[str, ...], float]
    # For lists in which a row that is not there stands for a row of noughts.
    blanks: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # For lists whose rows, once added up, must be put back in order, as hours are carried into points.
    carries: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    # For lists whose rows get a new id wherever they are made: what two rows share if they are the same thing.
    likeness: Mapping[str, Callable[[Any], Hashable]] = field(default_factory=dict)

    def taken_apart(self, sheet: Mapping[str, Any]) -> Parts:
        """The parts of a sheet as a file writes it."""
        parts: Parts = {}
        for name, held in sheet.items():
            if name in self.lists:
                seen = Counter[Any]()
                for row in held:
                    key = tuple(row[one] for one in self.lists[name]) or row
                    parts[SheetPart(name, key, seen[key])] = row
                    seen[key] += 1
            elif name in self.tables:
                parts |= {SheetPart(name, key): value for key, value in held.items()}
            else:
                parts[SheetPart(name)] = held
        return parts

    def put_together(self, parts: Parts) -> dict[str, Any]:
        """The sheet, as a file writes it, that has these parts."""
        sheet: dict[str, Any] = {name: [] for name in self.lists} | {name: {} for name in self.tables}
        for part, value in parts.items():
            if value is ABSENT:
                continue
            if part.field in self.lists:
                sheet[part.field].append(value)
            elif part.field in self.tables:
                sheet[part.field][part.key] = value
            else:
                sheet[part.field] = value
        return sheet

    def outcomes(
        self, part: SheetPart, before: Parts, here: Parts, there: Parts, exact: bool
    ) -> tuple[Any, Any]:
        """The part if we win any dispute, and if they do. They differ only in a true conflict.

        Where both sides `counts_alike`, the first counts the change once and the second twice.
        Differences are added up only from an `exact` ancestor: from an older one, some would count twice.
        """
        base, ours, theirs = (side.get(part, ABSENT) for side in (before, here, there))
        if theirs == base:
            return ours, ours
        if ours == base:
            return theirs, theirs
        base = self._or_blank(part, base, ours) if exact else base
        try:
            kept, taken = self._combined((part.field,), base, ours, theirs, exact)
        except _Overdrawn:
            return ours, theirs
        carry = self.carries.get(part.field)
        if carry and isinstance(kept, dict) and isinstance(taken, dict):
            kept = carry(kept)
            taken = carry(taken)
        if exact and self.counts_alike(part, before, here, there):
            kept, _ = self._combined((part.field,), base, ours, theirs, exact=False)
        return kept, taken

    def counts_alike(self, part: SheetPart, before: Parts, here: Parts, there: Parts) -> bool:
        """Whether both sides changed the part's counters in the same way, which may be one event written down twice."""
        ours = here.get(part, ABSENT)
        base = self._or_blank(part, before.get(part, ABSENT), ours)
        sides = (base, ours, there.get(part, ABSENT))
        if any(isinstance(side, Missing) for side in sides):
            return False
        old, mine, theirs = (self._counts(part, side) for side in sides)
        return mine == theirs != old

    def _counts(self, part: SheetPart, value: Any) -> list[Any]:
        counts = []
        for name, *keys in self.counters:
            if name == part.field:
                counts.append(reduce(lambda table, key: table.get(key, 0), keys, value))
        return counts

    def _or_blank(self, part: SheetPart, base: Any, ours: Any) -> Any:
        if base is ABSENT and part.field in self.blanks and isinstance(ours, dict):
            return {**ours, **self.blanks[part.field]}
        return base

    def _combined(
        self, way: tuple[str, ...], base: Any, ours: Any, theirs: Any, exact: bool
    ) -> tuple[Any, Any]:
        three = (base, ours, theirs)
        if way in self.counters and exact and all(isinstance(one, int | float) for one in three):
            total = round(ours + theirs - base, 6)
            if total < self.counters[way]:
                raise _Overdrawn
            return total, total
        holds_counters = any(counter[: len(way)] == way for counter in self.counters)
        if holds_counters and all(isinstance(one, dict) for one in three):
            # Only a table of counters, such as hours by activity, can lack a key.
            kept = {}
            taken = {}
            for key in {**ours, **theirs}:
                kept[key], taken[key] = self._combined(
                    (*way, key), base.get(key, 0), ours.get(key, 0), theirs.get(key, 0), exact
                )
            return kept, taken
        return (ours if ours != base else theirs), (theirs if theirs != base else ours)


class _Overdrawn(Exception):
    """Between them, the two sides used up more than there was."""
