"""The page for the campaign's foes. Each is a sheet, which the Characters screen edits."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import matches, sort_key
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.list_page import FormState, ListPageModel, Rows
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.draft import Draft
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

_NUMBERS_SHOWN = 6  # A system's key numbers begin with those of a fight.


@dataclass(frozen=True)
class FoeFacts:
    """What stands under the chosen foe's form: its `numbers` by caption, and the entries that it `uses`."""

    numbers: tuple[tuple[str, Sum], ...]
    uses: str
    retire_text: str


class _KnownNumbers(NamedTuple):
    campaign: Campaign
    foe: Sheet
    numbers: dict[str, Sum]


class Foes(ListPageModel):
    """The list of foes. Its verbs act on the chosen one."""

    takes_several = True
    form_fields = ("name", "threat", "size", "description")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._roster = Roster(workspace, "campaign")
        self._known: dict[str, _KnownNumbers] = {}
        system = workspace.system
        self.captions = list(self._numbers(system.from_quick(system.quick_foe(), "")))

    def exists(self, key: str) -> bool:
        sheet = self.workspace.find(Sheet, key)
        return sheet is not None and sheet.role == "foe"

    def rows(self) -> Rows:
        foes = self.workspace.sheets("foe")
        found = [foe for foe in foes if matches(self.query, foe.name, foe.threat, foe.description)]
        found.sort(key=lambda foe: (not matches(self.query, foe.name), sort_key(foe.name)))
        return tuple(map(self._row, found))

    def _row(self, foe: Sheet) -> Row:
        if foe.is_object:
            rest = [self.workspace.system.summary(self.workspace.campaign, foe), *[""] * len(self.captions)]
        else:
            rest = [foe.threat, *(plain(number.value) for number in self._numbers(foe).values())]
        cells = (foe.name, "retired" if foe.retired else "", *rest)
        return Row(foe.id, cells, tones={1: "warn"}, muted=foe.retired)

    def _numbers(self, foe: Sheet) -> dict[str, Sum]:
        campaign = self.workspace.campaign
        known = self._known.get(foe.id)
        if known is None or known.campaign is not campaign or known.foe is not foe:
            numbers = list(self.workspace.system.key_numbers(campaign, foe).values())[:_NUMBERS_SHOWN]
            known = self._known[foe.id] = _KnownNumbers(
                campaign, foe, {one.label: one.total for one in numbers}
            )
        return known.numbers

    @property
    def _chosen(self) -> Sheet:
        return self.workspace.get(Sheet, self.key)

    def form(self) -> FormState:
        """The chosen foe's. Like `facts`, it raises Refusal if there is none."""
        return FormState(self._chosen, self.workspace.campaign)

    def facts(self) -> FoeFacts:
        foe = self._chosen
        entries = [self.workspace.campaign.entries.get(key) for key in dict.fromkeys(references(foe))]
        lines = []
        for entry_type in self.workspace.system.entry_types:
            if names := [entry.name for entry in entries if entry and type(entry) is entry_type]:
                lines.append(f"{entry_type.plural}: {', '.join(names)}")
        numbers = () if foe.is_object else tuple(self._numbers(foe).items())
        return FoeFacts(numbers, "\n".join(lines), "Bring back" if foe.retired else "Retire")

    def add_quick(self, numbers: Checked) -> None:
        """Adds a quick foe or an object from its form."""
        self.reveal(self._roster.create_quick(numbers))

    def add_blank(self) -> None:
        self.reveal(self._roster.create("foe"))

    def duplicate(self) -> None:
        self.reveal(self._roster.duplicate(self.key))

    def delete(self) -> str:
        """Returns what to tell the GM."""
        if foes := self.chosen_records():
            with self._step_for(foes, message("undo.foes.delete", "deleting {count:foe|foes}")) as step:
                step.delete(*foes)
            return f"{len(foes):,} foes are deleted. Their copies in fights stay, and Undo brings them back."
        foe = self._chosen
        self._roster.delete(foe.id)
        return f"{foe.name} is deleted. Its copies in fights stay, and Undo brings it back."

    def open_sheet(self) -> None:
        self.workspace.revealed.emit(ScreenLink("characters", self.key))

    def edit(self, field: str, value: Any) -> None:
        foe = replace(self._chosen, **{field: value})
        if field == "name":
            name = message("undo.foe.name", "naming the foe")
        else:
            name = message("undo.foe.edit", "editing {who}", who=foe.person)
        with self.workspace.step(name, ScreenLink("campaign", foe.id), f"{foe.id}/{field}") as step:
            step.put(foe)

    def retire_or_bring_back(self) -> None:
        foe = self._chosen
        if foe.retired:
            name = message("undo.foe.bring_back", "bringing back {who}", who=foe.person)
        else:
            name = message("undo.foe.retire", "retiring {who}", who=foe.person)
        with self.workspace.step(name, ScreenLink("campaign", foe.id)) as step:
            step.put(replace(foe, retired=not foe.retired))

    def chosen_records(self) -> list[Sheet]:
        return self.workspace.find_all(Sheet, self.several)

    def commands_for_several(self) -> dict[str, str]:
        retired = {foe.retired for foe in self.chosen_records()}
        commands = (("retire", "Retire", False), ("bring back", "Bring back", True))
        return {key: text for key, text, applies_to in commands if applies_to in retired}

    def change_several(self, command: str) -> None:
        retires = command == "retire"
        foes = [replace(foe, retired=retires) for foe in self.chosen_records() if foe.retired != retires]
        name = message("undo.foes.bring_back", "bringing back {count:foe|foes}")
        if retires:
            name = message("undo.foes.retire", "retiring {count:foe|foes}")
        with self._step_for(foes, name) as step:
            step.put(*foes)

    def _step_for(self, foes: list[Sheet], name: Message) -> AbstractContextManager[Draft]:
        return self.workspace.step(name.filled(count=len(foes)), ScreenLink("campaign", self.key))
