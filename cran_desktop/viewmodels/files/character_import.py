"""A character file on its way into a campaign: what it would change, the answers so far, and the one step."""

from dataclasses import dataclass, replace

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.contents import check_references
from cran_desktop.exchange.files.differences import entry_difference, named, rule_differences
from cran_desktop.exchange.files.versions import Version, includes
from cran_desktop.exchange.interface.sheet_parts import SheetPart
from cran_desktop.exchange.merge.sheets import Answer, Merge, SheetChange, from_nothing
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.records import Entry, Portrait
from cran_desktop.rules.model.sheet import Problem, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.exports import received_versions
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class ImportRow:
    """An entry of the file that the campaign lacks, or has in another version."""

    entry: Entry
    text: str
    is_new: bool


@dataclass(frozen=True)
class Verdict:
    """About the sheet as it would be after the import."""

    summary: str
    standing: str
    problems: list[Problem]

    @property
    def legal(self) -> bool:
        return all(one.warning for one in self.problems)


class CharacterImport:
    """`answers` are to the sheet's changes; `taken` holds the ids of the offers that are accepted.

    A new entry that the sheet needs comes along even if it is not taken, but retired, so nobody else is offered it.
    """

    def __init__(self, workspace: Workspace, file: CharacterFile, whole: bool = False) -> None:
        self.workspace = workspace
        self.file = file
        campaign = workspace.campaign
        self.for_player = campaign.info.for_player
        self.ours = workspace.find(Sheet, file.sheet.id)
        if self.for_player and file.sheet.role != "party":
            raise Refusal(f"{file.sheet.name} is a foe, and “{campaign.info.name}” is a player's copy.")
        if self.ours and self.ours.role == "copy":
            raise Refusal(f"{self.ours.name} is already in this campaign, in a fight.")
        self._received = received_versions(workspace, file.sheet.id)
        both = replace(campaign, entries={**file.campaign.entries, **campaign.entries})
        self._wording = exchange_of(file.system.key).wording
        self.merge = Merge(both, self.ours, self._received, file, whole) if self.ours else None
        self.changes: list[SheetChange] = self.merge.changes if self.merge else []
        self.brought = [] if self.ours else from_nothing(both, file)
        wording = self._wording(both, file.system.sheet_type)
        self.glance = {} if self.ours else wording.at_a_glance(file.sheet)
        self.answers: dict[SheetPart, Answer] = {
            one.part: "theirs" for one in self.changes if not one.conflict
        }
        self.offers = self._offers(both)
        self.rules = rule_differences(campaign, file.campaign)
        from_the_gm = self.for_player and file.clock.get(campaign.info.shared_id, 0) > campaign.info.packed
        self.taken = {one.entry.id for one in self.offers if one.is_new or from_the_gm}

    def _offers(self, both: Campaign) -> list[ImportRow]:
        ours = self.workspace.campaign
        hidden = set() if self.for_player else secrets.hidden_ids(ours)
        offers = []
        for entry in self.file.entries:
            mine = ours.entries.get(entry.id)
            if mine is None:
                offers.append(ImportRow(entry, named(entry), is_new=True))
            elif not secrets.alike(mine, entry, hidden):
                entry = self._over(mine, entry)
                offers.append(
                    ImportRow(entry, f"{named(mine)}: {entry_difference(mine, entry, both)}", is_new=False)
                )
        return offers

    def _over(self, mine: Entry, theirs: Entry) -> Entry:
        """A player's version of an entry never makes it public, or wipes its secret description."""
        if self.for_player:
            return theirs
        description = mine.description if mine.secret or theirs.secret else theirs.description
        return replace(theirs, secret=mine.secret, retired=mine.retired, description=description)

    def answer_all(self, answer: Answer) -> None:
        """Accepting everything does not throw away what was written here."""
        self.answers = {
            one.part: "both" if answer == "theirs" and "both" in one.values else answer
            for one in self.changes
        }

    @property
    def unanswered(self) -> str:
        """Why the import cannot be made yet, or nothing."""
        count = len(self.changes) - len(self.answers)
        return f"{counted(count, 'conflict')} still to settle." if count else ""

    def _outcome(self) -> tuple[Sheet, list[Entry], Campaign]:
        sheet = self.merge.result(self.answers) if self.merge else self.file.sheet
        taken = [one.entry for one in self.offers if one.entry.id in self.taken]
        spare = {
            one.entry.id: one.entry for one in self.offers if one.is_new and one.entry.id not in self.taken
        }
        campaign = self.workspace.campaign.with_entries(taken)
        needed = secrets.used_by([sheet, *taken], {**campaign.entries, **spare})
        entries = [*taken, *(replace(one, retired=True) for one in spare.values() if one.id in needed)]
        campaign = campaign.with_entries(entries)
        check_references([sheet, *entries], campaign)
        return sheet, entries, campaign

    def verdict(self) -> Verdict:
        """Raises Refusal if the answers make no sheet."""
        sheet, _, campaign = self._outcome()
        system = self.workspace.system
        standing = self._wording(campaign, system.sheet_type).standing(sheet) if sheet.role == "party" else ""
        return Verdict(system.summary(campaign, sheet), standing, system.problems(campaign, sheet))

    def apply(self) -> ScreenLink:
        """All of it as one step, or nothing."""
        if self.unanswered:
            raise Refusal(self.unanswered)
        workspace = self.workspace
        file = self.file
        if workspace.find(Sheet, file.sheet.id) != self.ours:
            raise Refusal(f"{file.sheet.name} has changed in the meantime. Open the file again.")
        sheet, entries, _ = self._outcome()
        place = ScreenLink("characters", sheet.id)
        known = {one.id for one in self._received}
        with workspace.step(f"importing {sheet.name}", place) as step:
            if not self.ours:
                # Left by a sheet that was deleted: what they claim to have merged went with it.
                step.delete(*(one for one in self._received if not includes(file.clock, one.clock)))
            step.put(*entries, sheet, *(one for one in file.ancestors if one.id not in known))
            step.put(Version.of(file.sheet, file.clock))
            if (
                file.portrait
                and sheet.portrait == file.portrait.id
                and not workspace.find(Portrait, sheet.portrait)
            ):
                step.put(file.portrait)
            if sheet != self.ours:
                accepted = (one for one in self.changes if self.answers[one.part] != "ours")
                detail = "; ".join(f"{one.title}: {one.text}" for one in accepted)
                step.say(
                    say(
                        message("import.done", "{who} is imported.", who=sheet.person),
                        arithmetic=[detail],
                        tone="gm",
                    ),
                    secret=True,
                )
        return place
