"""Versions of a character that have travelled between libraries, and which of them includes which.

Exporting stores nothing. A file says when it was sent and carries the latest versions that its sender had taken
in; a library keeps the recent ones that it imported. Between them they hold what a merge needs as its ancestor.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.redaction import fingerprint
from cran_desktop.rules.model.sheet import S, Sheet

# For each sender, the time of its latest file whose changes are included, in microseconds since 1970.
# Times of different senders are never compared, so computers need not agree on the time.
Clock = Mapping[str, int]
RECENT_VERSIONS = 12  # Of each sheet.


@dataclass(frozen=True, kw_only=True)
class Version(Record):
    """A sheet as some file had it. Versions are grouped by the sheet's id.

    Of its history, which only grows, a merge needs just the `fingerprints`. Format 1 left it in the `character`.
    A version that is `merged` was worked out from files that crossed; `disputed` are the parts that they disagreed on.
    """

    shelf = "version"

    clock: Clock = field(hash=False)
    character: dict[str, Any] = field(hash=False)
    fingerprints: tuple[str, ...] = ()
    merged: bool = False
    disputed: tuple[str, ...] = ()

    @staticmethod
    def of(sheet: Sheet, clock: Clock, fingerprints: Iterable[str] = ()) -> "Version":
        """The version of a sheet whose history also had the lines with those fingerprints."""
        return Version(
            id=digest([sheet.id, clock]),
            name=sheet.name,
            clock=clock,
            character=as_data(replace(sheet, history=())),
            fingerprints=(*fingerprints, *map(fingerprint, sheet.history)),
        )

    @property
    def group(self) -> str:
        return str(self.character.get("id"))

    def sheet(self, sheet_type: type[S]) -> S:
        """The character, with any field filled in that was added since it was stored."""
        return validated(sheet_type, self.character, "An earlier version")

    def slimmed(self, sheet_type: type[Sheet]) -> "Version":
        """The version with only the fingerprints of its history."""
        if not self.character.get("history"):
            return self
        return Version.of(self.sheet(sheet_type), self.clock, self.fingerprints)


def digest(data: object) -> str:
    """A short id for any plain lists and dicts."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def clock_of_content(sheet: Sheet, format1_keys: Mapping[str, str]) -> Clock:
    """The clock of a file that no library sent, such as a ready character, which is known again by what it holds.

    A key that format 1 lacked counts only if it is not at its default, so the clock is the same in every release.
    """

    def known(whole: Any, stated: Any, inside: str) -> Any:
        if isinstance(whole, list):
            return [known(*pair, inside) for pair in zip(whole, stated or whole, strict=True)]
        if not isinstance(whole, dict):
            return whole
        stated = stated or {}
        keys = {*stated, *format1_keys.get(inside, "").split()}
        return {key: known(value, stated.get(key), key) for key, value in whole.items() if key in keys}

    without_defaults = adapter(type(sheet)).dump_python(sheet, mode="json", exclude_defaults=True)
    return {digest(known(as_data(sheet), without_defaults, "character")): 0}


def includes(later: Clock, earlier: Clock) -> bool:
    """Whether one version has all the changes of another."""
    return all(sender in later and later[sender] >= time for sender, time in earlier.items())


def merged_clock(clocks: Iterable[Clock]) -> Clock:
    """All that any of them includes."""
    latest: dict[str, int] = {}
    for clock in clocks:
        latest |= {sender: max(time, latest.get(sender, time)) for sender, time in clock.items()}
    return latest


def shared(one: Clock, other: Clock) -> Clock:
    """What both include."""
    return {sender: min(time, other[sender]) for sender, time in one.items() if sender in other}


def _newest_first(versions: Iterable[Version]) -> list[Version]:
    return sorted(versions, key=lambda one: (len(one.clock), sum(one.clock.values())), reverse=True)


def latest(versions: Iterable[Version]) -> list[Version]:
    """Those that no other includes."""
    found: list[Version] = []
    for version in _newest_first(versions):
        if not any(includes(one.clock, version.clock) for one in found):
            found.append(version)
    return found


def worth_keeping(versions: Sequence[Version]) -> list[Version]:
    """The latest and the most recent of one sheet's versions, in their order.

    Without the others, a file that is very late is still merged, but more of it is asked about.
    """
    kept = {one.id for one in [*latest(versions), *_newest_first(versions)[:RECENT_VERSIONS]]}
    return [one for one in versions if one.id in kept]
