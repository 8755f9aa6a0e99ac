"""Choosing a mount, a companion or a vehicle from those that the campaign has."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cran_desktop.rules.core.text import matches
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

MOST_LISTED = 100


@dataclass(frozen=True)
class NewCompanion:
    """One kind of companion: creatures, or with `is_object` vehicles. Its `form` makes one up instead."""

    workspace: Workspace
    title: str
    form: type[Checked]
    is_object: bool

    @property
    def usual_name(self) -> str:
        return "Cart" if self.is_object else "Companion"

    def found(self, query: str) -> dict[str, Sheet]:
        """Those who match, by id. A player's copy has none, since only the GM grants the campaign's."""
        if self.workspace.campaign.info.for_player:
            return {}
        fitting = (one for one in self._named(query) if one.is_object == self.is_object and not one.retired)
        return {one.id: one for one in sorted(islice(fitting, MOST_LISTED), key=self._is_fixture)}

    def _is_fixture(self, sheet: Sheet) -> bool:
        """Whether it is an object that goes nowhere, such as a door. Those are listed last."""
        return sheet.is_object and not self.workspace.system.ground.top_speed(self.workspace.campaign, sheet)

    def _named(self, query: str) -> Iterator[Sheet]:
        workspace = self.workspace
        foes = workspace.headings(Sheet, "foe")
        named = {one.id: one for one in foes if matches(query, one.name)}
        described = workspace.described_as(query)
        for key in named | {one.id: one for one in foes if one.id in described}:
            if foe := workspace.find(Sheet, key):
                yield foe
        if self.is_object and workspace.system.object_entry:
            for entry in workspace.campaign.offered(workspace.system.object_entry):
                if matches(query, entry.name, entry.description):
                    yield workspace.system.from_quick(entry, entry.id)

    def rows(self, query: str) -> list[Row]:
        workspace = self.workspace
        return [
            Row(
                one.id,
                (one.name, workspace.system.summary(workspace.campaign, one)),
                tips={0: one.description},
                tones={1: "muted"},
                words=(one.name,),
            )
            for one in self.found(query).values()
        ]
