"""Versions of a character that have travelled between libraries, and which of them includes which.

Exporting stores nothing. A file says when it was sent and carries the latest versions that its sender had taken
in; a library keeps what it imports. Between them they hold every version that a merge needs as its ancestor.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cran_desktop.exchange.files.documents import as_data
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.sheet import Sheet

# For each sender, the time of its latest file whose changes are included, in microseconds since 1970.
# Times of different senders are never compared, so computers need not agree on the time.
Clock = Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Version(Record):
    """A sheet as some file had it. Versions are grouped by the sheet's id."""

    shelf = "version"

    clock: Clock = field(hash=False)
    character: dict[str, Any] = field(hash=False)

    @staticmethod
    def of(sheet: Sheet, clock: Clock) -> "Version":
        return Version(id=digest([sheet.id, clock]), name=sheet.name, clock=clock, character=as_data(sheet))

    @property
    def group(self) -> str:
        return str(self.character.get("id"))


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def includes(later: Clock, earlier: Clock) -> bool:
    return all(sender in later and later[sender] >= time for sender, time in earlier.items())


def joined(clocks: Iterable[Clock]) -> Clock:
    """All that any of them includes."""
    latest: dict[str, int] = {}
    for clock in clocks:
        latest |= {sender: max(time, latest.get(sender, time)) for sender, time in clock.items()}
    return latest


def shared(one: Clock, other: Clock) -> Clock:
    """What both include."""
    return {sender: min(time, other[sender]) for sender, time in one.items() if sender in other}


def latest(versions: Sequence[Version]) -> list[Version]:
    """Those that no other includes."""
    found: list[Version] = []
    for version in sorted(versions, key=lambda one: (len(one.clock), sum(one.clock.values())), reverse=True):
        if not any(includes(one.clock, version.clock) for one in found):
            found.append(version)
    return found
