"""The campaign's foes, as the Campaign screen lists them."""

from dataclasses import replace
from typing import Any

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import matches, sort_key
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.workspace import Workspace

_NUMBERS_SHOWN = 6  # A system's key numbers begin with those of a fight.


class Foes:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.roster = Roster(workspace, "campaign")
        self._numbers: dict[str, tuple[Campaign, Sheet, dict[str, Sum]]] = {}
        self.captions = list(self.numbers(workspace.system.from_quick(workspace.system.quick_foe(), "")))

    def find(self, sheet_id: str) -> Sheet | None:
        sheet = self.workspace.find(Sheet, sheet_id)
        return sheet if sheet and sheet.role == "foe" else None

    def listed(self, query: str) -> list[Sheet]:
        found = (
            one
            for one in self.workspace.sheets("foe")
            if matches(query, one.name, one.threat, one.description)
        )
        return sorted(found, key=lambda one: sort_key(one.name))

    def numbers(self, foe: Sheet) -> dict[str, Sum]:
        campaign = self.workspace.campaign
        known = self._numbers.get(foe.id)
        if known is None or known[0] is not campaign or known[1] is not foe:
            numbers = list(self.workspace.system.key_numbers(campaign, foe).values())[:_NUMBERS_SHOWN]
            known = self._numbers[foe.id] = campaign, foe, {one.label: one.total for one in numbers}
        return known[2]

    def cells(self, foe: Sheet) -> list[str]:
        if foe.is_object:
            summary = self.workspace.system.summary(self.workspace.campaign, foe)
            rest = [summary, *[""] * len(self.captions)]
        else:
            rest = [foe.threat, *(plain(one.value) for one in self.numbers(foe).values())]
        return [foe.name, "retired" if foe.retired else "", *rest]

    def uses(self, foe: Sheet) -> list[tuple[str, str]]:
        """Its entries, list by list."""
        entries = [self.workspace.campaign.entries.get(one) for one in dict.fromkeys(references(foe))]
        lists = (
            (kind.plural, ", ".join(one.name for one in entries if one and type(one) is kind))
            for kind in self.workspace.system.entry_types
        )
        return [(title, names) for title, names in lists if names]

    def edit(self, sheet_id: str, field: str, value: Any) -> None:
        foe = replace(self.workspace.get(Sheet, sheet_id), **{field: value})
        name = "naming the foe" if field == "name" else f"editing {foe.name}"
        with self.workspace.step(name, ScreenLink("campaign", sheet_id), f"{sheet_id}/{field}") as step:
            step.put(foe)

    def retire_or_bring_back(self, sheet_id: str) -> None:
        foe = self.workspace.get(Sheet, sheet_id)
        name = f"{'bringing back' if foe.retired else 'retiring'} {foe.name}"
        with self.workspace.step(name, ScreenLink("campaign", sheet_id)) as step:
            step.put(replace(foe, retired=not foe.retired))
