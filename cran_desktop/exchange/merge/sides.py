"""The two sheets of a merge and their earlier versions, taken apart so that they can be compared."""

from collections.abc import Iterable
from dataclasses import replace

from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.exchange.files.versions import Clock, Version, digest
from cran_desktop.exchange.interface.sheet_parts import ABSENT, UNKNOWN, Parts, Shape
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.redaction import Restoration, fingerprint
from cran_desktop.rules.model.sheet import HistoryLine, Sheet


class Sides:
    """The sheets `ours` and `theirs` with their secrets put back, and their parts, `here` and `there`.

    The lines of history that both have are no parts: they can bring no change, and are most of an old sheet.
    """

    def __init__(self, campaign: Campaign, shape: Shape, ours: Sheet, theirs: Sheet) -> None:
        self._shape = shape
        self._restoration = Restoration(campaign, [ours, theirs])
        self.ours = self._restoration.of(ours)
        self.theirs = self._restoration.of(theirs)
        self._our_lines = _by_fingerprint(self.ours.history)
        self._their_lines = _by_fingerprint(self.theirs.history)
        lines = self._our_lines | self._their_lines
        self._shared = [key for key in self._our_lines if key in self._their_lines]
        shared = set(self._shared)
        self._unshared = {key: line for key, line in lines.items() if key not in shared}
        self.here = self._parts(self.ours, self._our_lines)
        self.there = self._parts(self.theirs, self._their_lines)

    def _parts(self, sheet: Sheet, fingerprints: Iterable[str]) -> Parts:
        history = tuple(self._unshared[key] for key in fingerprints if key in self._unshared)
        return self._shape.taken_apart(as_data(replace(sheet, history=history)))

    def parts_of(self, version: Version) -> Parts:
        """The parts of an earlier version, in the same terms."""
        version = version.slimmed(type(self.ours))
        parts = self._parts(self._restoration.of(version.sheet(type(self.ours))), version.fingerprints)
        if version.disputed:
            candidates = [*parts, *self.here, *self.there]
            parts |= {part: UNKNOWN for part in candidates if digest(part) in version.disputed}
        return parts

    def is_theirs(self, version: Version) -> bool:
        """Whether the version has their sheet, just as it is."""
        lines = version.slimmed(type(self.ours)).fingerprints
        return set(lines) == self._their_lines.keys() and self.parts_of(version) == self.there

    def merged_version(self, parts: Parts, clock: Clock) -> Version:
        """An ancestor that had to be worked out, in a form to keep. Raises Refusal if it is no sheet."""
        disputed = [part for part, value in parts.items() if value is UNKNOWN]
        data = self._shape.put_together(parts | {part: self.here.get(part, ABSENT) for part in disputed})
        version = Version.of(validated(type(self.ours), data), clock, self._shared)
        return replace(version, merged=True, disputed=tuple(map(digest, disputed)))

    def sheet_of(self, parts: Parts) -> Sheet:
        """The sheet that has these parts, and the history that both sides have. Raises Refusal past a limit."""
        ordered = {part: parts[part] for part in self.here | self.there if part in parts}
        sheet = validated(type(self.ours), self._shape.put_together(ordered), "The merged sheet")
        chosen = _by_fingerprint(sheet.history)
        dropped = self._unshared.keys() - chosen.keys()
        history = [line for line in self.ours.history if fingerprint(line) not in dropped]
        if arriving := [line for key, line in chosen.items() if key not in self._our_lines]:
            history = sorted([*history, *arriving], key=lambda line: line.date)
        return replace(sheet, history=tuple(history))


def _by_fingerprint(lines: Iterable[HistoryLine]) -> dict[str, HistoryLine]:
    return {fingerprint(line): line for line in lines}
