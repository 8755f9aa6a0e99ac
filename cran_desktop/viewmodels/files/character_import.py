"""A character file on its way into a campaign: what it would change, the answers so far, and the one step."""

from dataclasses import dataclass, replace
from functools import cached_property

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.contents import check_references
from cran_desktop.exchange.files.differences import rule_differences
from cran_desktop.exchange.interface.entry_words import entry_difference, entry_numbers, named
from cran_desktop.exchange.interface.sheet_parts import SheetPart
from cran_desktop.exchange.interface.wording import Wording
from cran_desktop.exchange.merge.changes import Answer, SheetChange
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Problem, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.companions import companions_of
from cran_desktop.viewmodels.draft import Draft
from cran_desktop.viewmodels.files.replies import AWAITING_PACK, Done
from cran_desktop.viewmodels.files.sheet_import import SheetImport
from cran_desktop.viewmodels.workspace import Workspace

MOST_PROBLEMS = 4
# A change to the sheet, or the id of an entry that is offered.
TickKey = SheetPart | str


@dataclass(frozen=True)
class EntryOffer:
    """An entry of the file that the campaign lacks, or has in another version."""

    entry: Entry
    text: str
    is_new: bool


@dataclass(frozen=True)
class Verdict:
    """What the rules say of the sheet as it would be after the import."""

    summary: str
    standing: str
    problems: tuple[Problem, ...]

    @property
    def legal(self) -> bool:
        return all(one.warning for one in self.problems)


@dataclass(frozen=True)
class ImportState:
    """What changes in the dialog as it is answered. `chosen` pairs a ticked row with "theirs".

    There is no `verdict` if the answers make no sheet. `problems` are the first few, and `more_problems` the rest.
    """

    chosen: frozenset[tuple[TickKey, Answer]]
    obstacle: str
    verdict: Verdict | None = None
    problems: tuple[Problem, ...] = ()
    more_problems: str = ""


class CharacterImport:
    """The import of one character file. `answers` are to its changes; `taken` are the ids of the accepted offers.

    A new entry that the sheet needs comes along even if it is not taken, but retired, so nobody else is offered it.
    With `whole`, an old file is compared with the sheet as it is now, and nothing is ticked.
    """

    def __init__(self, workspace: Workspace, file: CharacterFile, whole: bool = False) -> None:
        self.workspace = workspace
        self.file = file
        self.whole = whole
        campaign = workspace.campaign
        self.for_player = campaign.info.for_player
        self.ours = workspace.find(Sheet, file.sheet.id)
        if self.for_player and file.sheet.role != "party":
            raise Refusal(f"{file.sheet.name} is a foe, and “{campaign.info.name}” is a player's copy.")
        if self.ours and self.ours.role == "copy":
            raise Refusal(f"{self.ours.name} is already in this campaign, in a fight.")

        self._both = _with_their_entries(campaign, file)
        known = companions_of(workspace, self.ours) if self.ours else []
        household = {
            one.id: one.name for one in (*known, file.sheet, *(each.sheet for each in file.companions))
        }
        self._main = SheetImport(workspace, self._both, file, whole, household)
        self.merge = self._main.merge
        self.companions = [
            SheetImport(workspace, self._both, one, whole, household) for one in self._coming()
        ]
        self.changes = [change for one in (self._main, *self.companions) for change in one.changes]
        self._stamps = {one.part: one.stamp for one in self.changes if one.stamp}
        self.offers = self._offers()
        self.rules = rule_differences(campaign, file.campaign)

        self.answers: dict[SheetPart, Answer] = {
            one.part: "ours" if whole or one.flag else "theirs" for one in self.changes if not one.conflict
        }
        for change in self.changes:
            if change.flag and not change.conflict:
                self.answer(change.part, "ours")
        from_the_gm = self.for_player and file.clock.get(campaign.info.shared_id, 0) > campaign.info.packed
        self.taken = {one.entry.id for one in self.offers if (one.is_new or from_the_gm) and not whole}

    def _coming(self) -> list[CharacterFile]:
        """The file's companions, without any that has been deleted or handed to someone else here."""
        offered = {one.part.key for one in self._main.changes if one.part.field == "companions"}
        coming = [
            one
            for one in self.file.companions
            if not self.ours or one.sheet.id in (*self.ours.companions, *offered)
        ]
        for namesake in self.workspace.find_all(Sheet, [one.sheet.id for one in coming]):
            if namesake.role != "companion":
                raise Refusal(f"{namesake.name} is already in this campaign, and is no companion here.")
        return coming

    @property
    def differs(self) -> bool:
        """Whether any sheet here is other than the file says."""
        return any(one.merge is None or one.merge.differs for one in (self._main, *self.companions))

    @property
    def place(self) -> ScreenLink | None:
        """The sheet that the file would change, if the campaign has it."""
        return ScreenLink("characters", self.ours.id) if self.ours else None

    def _wording(self, campaign: Campaign) -> Wording:
        return exchange_of(self.file.system.key).wording(campaign, self.file.system)

    @property
    def brought(self) -> list[SheetChange]:
        """All that a character has who is new to the campaign."""
        return self._main.brought

    @cached_property
    def glance(self) -> dict[str, str]:
        """By heading, what sums up a character who is new to the campaign."""
        return {} if self.ours else self._wording(self._both).at_a_glance(self.file.sheet)

    @cached_property
    def cautions(self) -> list[str]:
        """What a GM should know of a party member's file, legal or not, besides its flagged changes."""
        sheet = self.file.sheet
        if self.for_player or sheet.role != "party":
            return []
        found = []
        is_newly_named = not self.ours or any(one.part.field == "name" for one in self.changes)
        others = (one for one in self.workspace.headings(Sheet, "party") if one.id != sheet.id)
        if is_newly_named and any(folded(one.name.strip()) == folded(sheet.name.strip()) for one in others):
            found.append(
                f"The party already has a character called {sheet.name}. This file is of another one, "
                "and both would be in the party."
            )
        if not sheet.finished and not (self.ours and self.ours.finished):
            found.append(
                "Creation is not finished, so the player can still change what was chosen. "
                "Have it finished before the first award."
            )
        return found

    def _offers(self) -> list[EntryOffer]:
        ours = self.workspace.campaign
        hidden = set() if self.for_player else secrets.hidden_ids(ours)
        both_sides = (sheet for one in (self._main, *self.companions) for sheet in (one.ours, one.file.sheet))
        sheets = [] if self.for_player else filter(None, both_sides)
        disguised = {one for sheet in sheets for one in secrets.disguises(sheet, ours)}
        offers = []
        for entry in self.file.entries:
            mine = ours.entries.get(entry.id)
            if mine is None:
                text = ": ".join(filter(None, [named(entry), entry_numbers(entry, self._both)]))
                offers.append(EntryOffer(entry, text, is_new=True))
            elif entry.id not in disguised and not secrets.alike(mine, entry, hidden):
                entry = self._over(mine, entry)
                text = f"{named(mine)}: {entry_difference(mine, entry, self._both)}"
                offers.append(EntryOffer(entry, text, is_new=False))
        return offers

    def _over(self, mine: Entry, theirs: Entry) -> Entry:
        """Their entry as it would replace ours. A player's never makes it public, or wipes its secret description."""
        if self.for_player:
            return theirs
        description = mine.description if mine.secret or theirs.secret else theirs.description
        return replace(theirs, secret=mine.secret, retired=mine.retired, description=description)

    def answer(self, part: SheetPart, answer: Answer) -> None:
        """Answers a change. The two halves of a gift between the character and a companion get the same answer."""
        self.answers[part] = answer
        if stamp := self._stamps.get(part):
            self.answers |= {other: answer for other, its in self._stamps.items() if its == stamp}

    def tick(self, key: TickKey, ticked: bool) -> None:
        """Accepts or rejects a change, or an entry that is offered."""
        if isinstance(key, SheetPart):
            self.answer(key, "theirs" if ticked else "ours")
        elif ticked:
            self.taken.add(key)
        else:
            self.taken.discard(key)

    def accept_all(self) -> None:
        """Accepts every change, but keeps what was written here, and counts once what both sides did."""
        for change in self.changes:
            if change.repeat:
                self.answer(change.part, "ours")
            else:
                self.answer(change.part, "both" if "both" in change.values else "theirs")

    def reject_all(self) -> None:
        self.answers = {one.part: "ours" for one in self.changes}

    @property
    def obstacle(self) -> str:
        """Why the import cannot be made yet, or nothing."""
        if unanswered := len(self.changes) - len(self.answers):
            return f"{counted(unanswered, 'conflict')} still to settle."
        if self.whole and not self.taken and all(one == "ours" for one in self.answers.values()):
            return "Tick what you want back."
        return ""

    def state(self) -> ImportState:
        chosen: set[tuple[TickKey, Answer]] = {(one, "theirs") for one in self.taken}
        chosen.update(self.answers.items())
        try:
            verdict = self.verdict()
        except Refusal as refusal:
            return ImportState(frozenset(chosen), str(refusal))
        problems = sorted(verdict.problems, key=lambda one: one.warning)
        more = len(problems) - MOST_PROBLEMS
        return ImportState(
            frozenset(chosen),
            self.obstacle,
            verdict,
            tuple(problems[:MOST_PROBLEMS]),
            f"The sheet will show {more} more." if more > 0 else "",
        )

    def _outcome(self) -> tuple[dict[SheetImport, Sheet], list[Entry], Campaign]:
        """The sheets, the entries to store, and the campaign with them."""
        sheet = self._main.result(self.answers)
        sheets = {self._main: sheet}
        sheets |= {
            one: one.result(self.answers) for one in self.companions if one.file.sheet.id in sheet.companions
        }
        taken = [one.entry for one in self.offers if one.entry.id in self.taken]
        spare = {
            one.entry.id: one.entry for one in self.offers if one.is_new and one.entry.id not in self.taken
        }
        campaign = self.workspace.campaign.with_entries(taken)
        # A history points at no entries, and may be long.
        playable = [replace(one, history=()) for one in sheets.values()]
        needed = secrets.used_by([*playable, *taken], {**campaign.entries, **spare})
        entries = [*taken, *(replace(one, retired=True) for one in spare.values() if one.id in needed)]
        campaign = campaign.with_entries(entries)
        check_references([*playable, *entries], campaign)
        return sheets, entries, campaign

    def verdict(self) -> Verdict:
        """What the rules say of the answers so far. Raises Refusal if they make no sheet."""
        sheets, _, campaign = self._outcome()
        sheet = sheets[self._main]
        system = self.workspace.system
        standing = self._wording(campaign).standing(sheet) if sheet.role == "party" else ""
        return Verdict(system.summary(campaign, sheet), standing, tuple(system.problems(campaign, sheet)))

    def apply(self) -> Done:
        """Makes the import: all of it as one step, or nothing."""
        if self.obstacle:
            raise Refusal(self.obstacle)
        workspace = self.workspace
        sheets, entries, _ = self._outcome()
        if not (self.for_player or self.whole):
            sheets = {
                one: one.with_word_of_rejections(result, self.answers) for one, result in sheets.items()
            }
        sheet = sheets[self._main]
        place = ScreenLink("characters", sheet.id)
        with workspace.step(message("undo.files.import", "importing {who}", who=sheet.person), place) as step:
            step.put(*entries)
            for one, result in sheets.items():
                one.store(step, result)
            self._settle_companions(step, sheet)
            if any(result != one.ours for one, result in sheets.items()):
                accepted = (one for one in self.changes if self.answers[one.part] != "ours")
                told = message("import.done", "{who} is imported.", who=sheet.person)
                detail = "; ".join(one.sentence for one in accepted)
                step.say(say(told, arithmetic=[detail], tone="gm"), secret=True)
        advice = AWAITING_PACK if workspace.campaign.info.awaits_pack else "Undo takes it all back."
        return Done(f"{sheet.name} is imported. {advice}", "good", place)

    def _settle_companions(self, step: Draft, sheet: Sheet) -> None:
        """A companion that the sheet has lost goes, and one that it has gained is no longer anyone else's."""
        had = companions_of(self.workspace, self.ours) if self.ours else []
        step.delete(*(one for one in had if one.id not in sheet.companions))
        for member in self.workspace.sheets("party"):
            kept = tuple(one for one in member.companions if one not in sheet.companions)
            if member.id != sheet.id and kept != member.companions:
                step.put(replace(member, companions=kept))


def _with_their_entries(campaign: Campaign, file: CharacterFile) -> Campaign:
    """The campaign with the file's entries that it lacks. Mostly it is the very same, whose secrets are known."""
    lacking = [one for one in file.campaign.entries.values() if one.id not in campaign.entries]
    return campaign.with_entries(lacking) if lacking else campaign
