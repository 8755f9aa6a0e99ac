"""What a character file would change in a sheet, and the sheet once each change is answered."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.versions import Version, includes, merged_clock, shared, worth_keeping
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Parts, SheetPart
from cran_desktop.exchange.interface.wording import OTHER, TEXTS, new_lines
from cran_desktop.exchange.merge.ancestor import ancestor
from cran_desktop.exchange.merge.changes import Answer, SheetChange, leaders_of, rejected_in, repeated_rows
from cran_desktop.exchange.merge.deals import Deals
from cran_desktop.exchange.merge.sides import Sides
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.secrets import hidden_ids
from cran_desktop.rules.model.sheet import Sheet


class Merge:
    """The three-way merge of a file's sheet into `ours`: its `changes`, and the `result` of the answers to them.

    `campaign` must know the entries of both sides. `received` are this sheet's versions in the library.
    With `whole`, ancestry is ignored and every difference is offered, which can bring back an old sheet.
    `household` names, by id, the sheets that travel together: the character and their companions.
    """

    def __init__(
        self,
        campaign: Campaign,
        ours: Sheet,
        received: Sequence[Version],
        file: CharacterFile,
        whole: bool = False,
        household: Mapping[str, str] | None = None,
    ) -> None:
        self._campaign = campaign
        self._file = file
        self._wording = exchange_of(file.system.key).wording(campaign, file.system)
        self._wording.household = household or {}
        self._is_from_player = not campaign.info.for_player and ours.is_players
        self._sides = sides = Sides(campaign, self._wording.shape, ours, file.sheet)
        self._versions = {one.id: one for one in [*file.ancestors, *received]}

        # All that this library ever sent is in its own sheet.
        sender = campaign.info.sender
        our_clock = merged_clock([*(one.clock for one in received), {sender: file.clock.get(sender, 0)}])
        twin = next((one for one in received if one.clock == file.clock and not one.merged), None)
        edited_by_hand = twin is not None and not sides.is_theirs(twin)
        self.is_old = includes(our_clock, file.clock) and not edited_by_hand
        self.differs = sides.here != sides.there

        if whole or self.is_old:
            self._base = sides.here if whole else sides.there
            self._is_exact = True
        else:
            self._find_ancestor(shared(our_clock, file.clock))
        self.has_ancestor = bool(self._base)
        self._list_changes()

    def _find_ancestor(self, clock: Mapping[str, int]) -> None:
        """One that is itself a merge is kept, so that the versions that it was made from need not be."""
        versions = list(self._versions.values())
        self._base, self._is_exact = ancestor(clock, versions, self._wording.shape, self._sides.parts_of)
        if self._is_exact and all(one.clock != clock for one in versions):
            with suppress(Refusal):  # What the two sides did may add up past a limit.
                merged = self._sides.merged_version(self._base, clock)
                self._versions[merged.id] = merged

    def _list_changes(self) -> None:
        sides = self._sides
        self._deals = self._find_deals()
        self._there = self._deals.rest if self._deals else sides.there
        repeated = repeated_rows(self._wording.shape, self._base, sides.here, self._there)
        found = [
            change for part in sides.here | self._there if (change := self._change(part, part in repeated))
        ]
        others = [one for one in found if one.part.field != "history"]
        self._followers = [
            (one, leaders)
            for one in found
            if (leaders := leaders_of(one, others, self._wording.bought)) is not None
        ]
        if self._campaign.info.for_player:
            self._followers += [(one, []) for one in self._swaps(found)]
        following = {line.part for line, _ in self._followers}
        rejected = {subject for line, _ in self._followers for subject in rejected_in(line)}
        if not self._campaign.info.for_player:
            rejected = set()
        deals = self._deals.changes(self._flag if self._is_from_player else None) if self._deals else []
        listed = [
            replace(one, rejected=alias(one.subject.id) in rejected and one.is_deal == one.takes_back)
            for one in (*deals, *found)
            if one.part not in following
        ]
        order = [*self._wording.headings, OTHER]
        self.changes = sorted(listed, key=lambda one: order.index(one.heading))

    def _find_deals(self) -> Deals | None:
        """Without an exact ancestor, nothing says what a deal changed, and its line is a change like any other."""
        if not (self._is_exact and self._base and self._file.system.gear):
            return None
        return Deals(self._wording, self._base, self._sides.here, self._sides.there)

    def _swaps(self, changes: Sequence[SheetChange]) -> Iterator[SheetChange]:
        """The pairs that take a row away and bring its like, as after "It happened once". They change nothing."""
        unpaired: dict[Hashable, list[SheetChange]] = defaultdict(list)
        for change in changes:
            likeness = self._wording.shape.likeness.get(change.part.field)
            old = change.values["ours"]
            new = change.values["theirs"]
            is_new = old is ABSENT
            if not likeness or change.conflict or is_new == (new is ABSENT):
                continue
            row = new if is_new else old
            looks = (change.part.field, likeness(row), self._wording.told(change.part, ABSENT, row))
            if partners := unpaired[looks, not is_new]:
                yield from (partners.pop(), change)
            else:
                unpaired[looks, is_new].append(change)

    def _change(self, part: SheetPart, is_repeated_row: bool) -> SheetChange | None:
        wording = self._wording
        three: tuple[Parts, Parts, Parts] = (self._base, self._sides.here, self._there)
        old = self._sides.here.get(part, ABSENT)
        kept, taken = wording.shape.outcomes(part, *three, self._is_exact)
        if kept == taken == old:
            return None
        conflict = kept != taken
        counts_alike = conflict and self._is_exact and wording.shape.counts_alike(part, *three)
        kept = kept if conflict else old
        values: dict[Answer, Any] = {"ours": kept, "theirs": taken}
        options: dict[Answer, str] = {
            "ours": wording.shown(part, kept, taken),
            "theirs": wording.shown(part, taken, kept),
        }
        if conflict and part.field in TEXTS and kept and taken:
            values["both"] = "\n".join([kept, *new_lines(taken, kept)])
            options["both"] = "one after the other"
        if is_repeated_row:
            options = {"ours": "the sheet stays as it is", "theirs": "the file's change is made too"}
        text = (
            wording.told(part, self._base.get(part, ABSENT), old)
            if counts_alike
            else wording.told(part, kept, taken)
        )
        return SheetChange(
            part=part,
            heading=wording.heading(part),
            subject=wording.subject(part, old if taken is ABSENT else taken),
            text=text,
            flag=self._flag(part, old, taken) if self._is_from_player else "",
            conflict=conflict or is_repeated_row,
            repeat=counts_alike or is_repeated_row,
            values=values,
            options=options,
        )

    def _flag(self, part: SheetPart, old: Any, new: Any) -> str:
        taken_up = set(_texts_in([part.key, new])) if new is not ABSENT and part.field != "history" else ()
        withdrawn = next((self._withdrawn[one] for one in taken_up if one in self._withdrawn), "")
        return withdrawn or self._wording.flag(part, old, new, self._sides.ours)

    @cached_property
    def _withdrawn(self) -> dict[str, str]:
        """Why, by id, for each entry that their sheet has taken up and that a pack made today would not offer."""
        campaign = self._campaign
        taken_up = set(references(self._sides.theirs)) - set(references(self._sides.ours))
        entries = [campaign.entries[one] for one in taken_up if one in campaign.entries]
        secret = {one.id: "Secret in this campaign" for one in entries if one.id in hidden_ids(campaign)}
        return secret | {one.id: "No longer offered" for one in entries if one.retired}

    def result(self, answers: Mapping[SheetPart, Answer]) -> Sheet:
        """The merged sheet. Unanswered, a change is accepted and a conflict stays as we have it.

        Raises Refusal past a limit.
        """
        given = {
            one.part: answers.get(one.part, "ours" if one.conflict else "theirs") for one in self.changes
        }
        parts = self._sides.here | {
            one.part: one.values[given[one.part]] for one in self.changes if not one.is_deal
        }
        for line, leaders in self._followers:
            if not leaders or any(given[leader] != "ours" for leader in leaders):
                parts[line.part] = line.values["theirs"]
        if self._deals:
            parts = self._deals.made(parts, given)
        settled: Sheet = self._wording.settled(
            self._sides.sheet_of(parts), self._sides.ours, self._sides.theirs
        )
        return settled

    def versions(self) -> list[Version]:
        """The versions that the library should have of this sheet, once the file is imported."""
        arriving = Version.of(self._file.sheet, self._file.clock)
        return worth_keeping(list({**self._versions, arriving.id: arriving}.values()))


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(one)


class _Newcomer(Merge):
    def _find_deals(self) -> None:
        """What a newcomer has is listed as it is, and their history beside it."""
        return


def from_nothing(
    campaign: Campaign, file: CharacterFile, household: Mapping[str, str] | None = None
) -> list[SheetChange]:
    """What a character who is new to the campaign has, as changes to a blank sheet."""
    blank = file.system.sheet_type(id=file.sheet.id, name=file.sheet.name, role=file.sheet.role)
    return _Newcomer(campaign, blank, [], file, True, household).changes
