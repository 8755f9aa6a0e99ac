"""What a character file would change in a sheet, and the sheet once each change is answered."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.exchange.files.versions import Version, includes, joined, shared
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Parts, SheetPart
from cran_desktop.exchange.interface.wording import OTHER, TEXTS, new_lines
from cran_desktop.exchange.merge.ancestor import ancestor
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

Answer = Literal["ours", "theirs", "both"]


@dataclass(frozen=True, kw_only=True)
class SheetChange:
    """`values` and `options` give the part, and its words, for each answer. A conflict has no usual answer."""

    part: SheetPart
    heading: str
    title: str
    text: str
    flag: str
    conflict: bool
    values: Mapping[Answer, Any]
    options: Mapping[Answer, str]


class Merge:
    """`campaign` must know the entries of both sides. `received` are this sheet's versions in the library.

    With `whole`, ancestry is ignored and every difference is offered, which can bring back an old sheet.
    """

    def __init__(
        self,
        campaign: Campaign,
        ours: Sheet,
        received: Sequence[Version],
        file: CharacterFile,
        whole: bool = False,
    ) -> None:
        self._ours = ours
        self._file = file
        self._wording = exchange_of(file.system.key).wording(campaign, file.system.sheet_type)
        self._flagging = not campaign.info.for_player and ours.role == "party"
        self._here = self._parts(ours)
        self._there = self._parts(file.sheet)
        sender = campaign.info.sender
        # All that this library ever sent is in its own sheet.
        our_clock = joined([*(one.clock for one in received), {sender: file.clock.get(sender, 0)}])
        twin = next((one for one in received if one.clock == file.clock), None)
        edited_by_hand = twin is not None and self._parts_of(twin) != self._there
        self.is_old = includes(our_clock, file.clock) and not edited_by_hand
        if whole or self.is_old:
            base = self._here if whole else self._there
            exact = True
        else:
            known = list({one.id: one for one in [*file.ancestors, *received]}.values())
            base, exact = ancestor(shared(our_clock, file.clock), known, self._wording.shape, self._parts_of)
        self.has_ancestor = bool(base)
        self.differs = self._here != self._there
        found = [
            change for part in {**self._here, **self._there} if (change := self._change(part, base, exact))
        ]
        others = [one for one in found if one.part.field != "history"]
        self._followers = [(one, led) for one in found if (led := _leaders(one, others)) is not None]
        following = {deed.part for deed, _ in self._followers}
        order = [*self._wording.headings, OTHER]
        listed = (one for one in found if one.part not in following)
        self.changes = sorted(listed, key=lambda one: order.index(one.heading))

    def _parts(self, sheet: Sheet) -> Parts:
        return self._wording.shape.taken_apart(as_data(sheet))

    def _parts_of(self, version: Version) -> Parts:
        """By way of a sheet, which fills in any field that was added since the version was stored."""
        return self._parts(validated(type(self._ours), version.character, "An earlier version"))

    def _change(self, part: SheetPart, base: Parts, exact: bool) -> SheetChange | None:
        wording = self._wording
        old = self._here.get(part, ABSENT)
        kept, taken = wording.shape.outcomes(part, base, self._here, self._there, exact)
        if kept == taken == old:
            return None
        conflict = kept != taken
        kept = kept if conflict else old
        values: dict[Answer, Any] = {"ours": kept, "theirs": taken}
        options: dict[Answer, str] = {
            "ours": wording.shown(part, kept, taken),
            "theirs": wording.shown(part, taken, kept),
        }
        if conflict and part.field in TEXTS and kept and taken:
            values["both"] = "\n".join([kept, *new_lines(taken, kept)])
            options["both"] = "one after the other"
        return SheetChange(
            part=part,
            heading=wording.heading(part),
            title=wording.title(part, old if taken is ABSENT else taken),
            text=wording.told(part, kept, taken),
            flag=wording.flag(part, old, taken, self._ours.finished) if self._flagging else "",
            conflict=conflict,
            values=values,
            options=options,
        )

    def result(self, answers: Mapping[SheetPart, Answer]) -> Sheet:
        """Unanswered, a change is accepted and a conflict stays as we have it. Raises Refusal past a limit."""
        given = {
            one.part: answers.get(one.part, "ours" if one.conflict else "theirs") for one in self.changes
        }
        parts = self._here | {one.part: one.values[given[one.part]] for one in self.changes}
        for deed, leaders in self._followers:
            if not leaders or any(given[leader] != "ours" for leader in leaders):
                parts[deed.part] = deed.values["theirs"]
        data = self._wording.shape.put_together(
            {part: parts[part] for part in self._here | self._there if part in parts}
        )
        if len(data["history"]) > len(self._ours.history):
            data["history"].sort(key=lambda deed: deed["date"])
        merged = validated(type(self._ours), data, "The merged sheet")
        settled: Sheet = self._wording.settled(merged, self._ours, self._file.sheet)
        return settled


def _leaders(deed: SheetChange, changes: Sequence[SheetChange]) -> list[SheetPart] | None:
    """The changes that a line of history only records, and comes and goes with. None if it stands on its own."""
    if deed.part.field != "history":
        return None
    lines = [line for line in deed.values.values() if line is not ABSENT]
    if all(line["kind"] == "start" for line in lines):
        return [one.part for one in changes if one.part.field == "finished"]
    if len(lines) > 1 or lines[0]["kind"] != "purchase":
        return None
    text = f", {lines[0]['text']},"
    bought = (
        one
        for one in changes
        if one.part.field in ("skills", "attributes", "abilities") and one.title in text
    )
    return [
        one.part for one in bought if re.search(rf", (gains |loses )?{re.escape(one.title)}( [0-9]|,)", text)
    ] or None


def from_nothing(campaign: Campaign, file: CharacterFile) -> list[SheetChange]:
    """What a character who is new to the campaign has, as changes to a blank sheet."""
    blank = file.system.sheet_type(id=file.sheet.id, name=file.sheet.name, role=file.sheet.role)
    return Merge(campaign, blank, [], file, whole=True).changes
