"""One sheet of a character file on its way in: the character's own, or a companion's."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.versions import Version, includes, worth_keeping
from cran_desktop.exchange.interface.sheet_parts import SheetPart
from cran_desktop.exchange.merge.changes import Answer, SheetChange, rejection_of
from cran_desktop.exchange.merge.sheets import Merge, from_nothing
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.draft import Draft, new_stamp
from cran_desktop.viewmodels.files.exports import received_versions
from cran_desktop.viewmodels.workspace import Workspace

Answers = Mapping[SheetPart, Answer]


class SheetImport:
    """A file's sheet beside `ours`, if the campaign has it. `campaign` knows the entries of both.

    A companion's `changes` are under its name, and their parts say whose they are, so that all can be in one list.
    """

    def __init__(
        self,
        workspace: Workspace,
        campaign: Campaign,
        file: CharacterFile,
        whole: bool,
        household: Mapping[str, str],
    ) -> None:
        self._workspace = workspace
        self._campaign = campaign
        self._household = household
        self.file = file
        self.ours = workspace.find(Sheet, file.sheet.id)
        self._received = received_versions(workspace, file.sheet.id)
        self.merge = Merge(campaign, self.ours, self._received, file, whole, household) if self.ours else None
        self._own_changes = self.merge.changes if self.merge else []
        self.changes = self._own_changes
        if file.sheet.role == "companion":
            heading = f"{file.sheet.name}, a companion"
            self.changes = [
                replace(one, part=self._listed(one.part), heading=heading) for one in self.changes
            ]

    def _listed(self, part: SheetPart) -> SheetPart:
        sheet = self.file.sheet
        return SheetPart("companion", (sheet.id, part)) if sheet.role == "companion" else part

    @cached_property
    def brought(self) -> list[SheetChange]:
        """All that a sheet has that is new to the campaign."""
        return [] if self.ours else from_nothing(self._campaign, self.file, self._household)

    def result(self, answers: Answers) -> Sheet:
        """The sheet after the answers so far. Raises Refusal if they make none."""
        if self.merge is None:
            return self.file.sheet
        parts = (one.part for one in self._own_changes if self._listed(one.part) in answers)
        return self.merge.result({part: answers[self._listed(part)] for part in parts})

    def with_word_of_rejections(self, sheet: Sheet, answers: Answers) -> Sheet:
        """The history says what the GM turned down, which is how the player learns of it."""
        rejected = [one for one in self.changes if not one.conflict and answers[one.part] == "ours"]
        if not rejected or not sheet.is_players:
            return sheet
        return sheet.with_history(new_stamp(), "edit", rejection_of(rejected))

    def store(self, step: Draft, sheet: Sheet) -> None:
        """Adds the resulting sheet to a step, with its portrait and the versions that later merges need."""
        workspace = self._workspace
        file = self.file
        if workspace.find(Sheet, file.sheet.id) != self.ours:
            raise Refusal(f"{file.sheet.name} has changed in the meantime. Open the file again.")
        step.put(sheet)
        if (
            file.portrait
            and sheet.portrait == file.portrait.id
            and not workspace.find(Portrait, sheet.portrait)
        ):
            step.put(file.portrait)
        if self.merge:
            kept = self.merge.versions()
        else:
            # Any others were left by a sheet that was deleted: what they claim to have merged went with it.
            earlier = (one for one in self._received if includes(file.clock, one.clock))
            versions = [*earlier, *file.ancestors, Version.of(file.sheet, file.clock)]
            kept = worth_keeping(list({one.id: one for one in versions}.values()))
        ids = {one.id for one in kept}
        step.delete(*(one for one in self._received if one.id not in ids))
        step.put(*kept)
