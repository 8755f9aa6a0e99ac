"""The page for one of the campaign's lists: its rows, and the chosen entry."""

from dataclasses import dataclass
from typing import Any

from cran_desktop.exchange.files.spreadsheet import list_formats
from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.list_format import list_fields
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import folded, matches
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.viewmodels.campaign.entry_edits import EntryEdits
from cran_desktop.viewmodels.campaign.entry_rows import EntryColumns, ListedEntry, is_shown, shown_value
from cran_desktop.viewmodels.campaign.entry_usage import EntryUsage
from cran_desktop.viewmodels.campaign.list_page import FormState, ListPageModel, Rows, some_of
from cran_desktop.viewmodels.workspace import Change, Workspace


@dataclass(frozen=True)
class EntryActions:
    """What stands round the chosen entry's form: a note on it, and what its buttons can do."""

    note: str
    retire_text: str
    retire_tip: str
    why_not_delete: str
    why_not_move_up: str
    why_not_move_down: str


@dataclass(frozen=True)
class EntryFacts:
    """An entry as a player reads it. Each of the `facts` is a label and a value."""

    name: str
    description: str
    facts: tuple[tuple[str, str], ...]


class EntryList(ListPageModel):
    """One list of entries. Its verbs act on the chosen one."""

    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        super().__init__(workspace)
        self.takes_several = not self.read_only
        self.entry_type = entry_type
        self.kind = kind_of(entry_type)
        self.form_fields = [field for field in list_fields(entry_type) if field.name != "retired"]
        self.columns = EntryColumns(self._formats())
        self.usage = EntryUsage(workspace, self, "No character or other entry uses it yet.")
        self._edits = EntryEdits(workspace, entry_type)
        self._listed: dict[str, ListedEntry] = {}
        self._as_chosen: Entry | None = None  # What the chosen entry's changes are measured from.
        workspace.changed.connect(self._forget_rows)

    def find(self, entry_id: str) -> Entry | None:
        return self.workspace.campaign.find(self.entry_type, entry_id)

    def exists(self, key: str) -> bool:
        entry = self.find(key)
        return entry is not None and is_shown(entry, self.workspace.campaign.info)

    def _formats(self) -> dict[str, CellFormat]:
        system = self.workspace.system
        return list_formats(system)[self.kind].cell_formats(Names(system, self.workspace.campaign))

    def rows(self) -> Rows:
        """By name, or in the GM's order where that matters. A search puts the names that match first."""
        formats = self._formats()
        found = []
        for entry in self._edits.entries:
            listed = self._listed.get(entry.id)
            if listed is None or listed.entry is not entry:
                listed = self._listed[entry.id] = self.columns.listed(entry, formats)
            found.append(listed)
        if words := folded(self.query).split():
            found = [one for one in found if all(word in one.text for word in words)]
        found.sort(key=lambda one: (bool(words) and not matches(self.query, one.entry.name), one.order))
        return tuple(one.row for one in found)

    def _forget_rows(self, change: Change) -> None:
        """Rows also show the names of other lists' entries, and names that house rules give."""
        if change.ids(CampaignInfo) or not all(map(self.find, change.ids(Entry))):
            self._listed.clear()

    def follow_choice(self, is_new: bool) -> None:
        entry = self.find(self.key)
        if entry is None or self.read_only:
            return
        if is_new or self._as_chosen is None:
            self._as_chosen = entry
        campaign = self.workspace.campaign
        change = None if entry == self._as_chosen else (campaign.with_entries([self._as_chosen]), campaign)
        self.usage.survey(entry.id, change)

    def form(self) -> FormState:
        """The chosen entry's. Like `actions` and `facts`, it raises Refusal if there is none."""
        return FormState(self._chosen, self.workspace.campaign)

    def actions(self) -> EntryActions:
        entry = self._chosen
        order = self._edits.in_order() if entry.ordered else []
        retire_text = "Retire"
        if not entry.offered:
            retire_text = "Bring back" if entry.retired else "Keep it"
        return EntryActions(
            note=self._note_on(entry),
            retire_text=retire_text,
            retire_tip="It stays on the sheets that have it, and is no longer offered."
            if entry.offered
            else "",
            why_not_delete=self._edits.why_not_delete(entry.id, self.usage.found),
            why_not_move_up="It is already the first." if entry in order[:1] else "",
            why_not_move_down="It is already the last." if entry in order[-1:] else "",
        )

    def facts(self) -> EntryFacts:
        entry = self._chosen
        facts = tuple(
            (form.field.spec.label, shown_value(form, entry).replace("; ", "\n"))
            for name, form in self._formats().items()
            if name not in ("name", "description") and getattr(entry, name)
        )
        return EntryFacts(entry.name, entry.description, facts)

    @property
    def _chosen(self) -> Entry:
        return self.workspace.campaign.get(self.entry_type, self.key)

    def _note_on(self, entry: Entry) -> str:
        if entry.retired:
            return "Retired: it stays on the sheets that have it, and is no longer offered."
        if not entry.offered:
            return "Made up at the table. Keep it, and it is offered like any other."
        name = entry.name.casefold()
        if sum(one.name.casefold() == name for one in self._edits.entries) > 1:
            return f"Another {entry.noun} has this name too."
        return self.workspace.system.advice(self.workspace.campaign, entry)

    def choices(self, kind: str) -> list[tuple[str, str]]:
        """The ids and names of that kind that the chosen entry may point at."""
        return self._edits.choices(kind, self.key)

    def add(self) -> None:
        self.reveal(self._edits.add())

    def duplicate(self) -> None:
        self.reveal(self._edits.duplicate(self.key))

    def edit(self, field: str, value: Any) -> None:
        self._edits.edit(self.key, field, value)

    def retire_or_bring_back(self) -> None:
        self._edits.retire_or_bring_back(self.key)

    def move(self, places: int) -> None:
        self._edits.move(self.key, places)

    def delete(self) -> str:
        """Returns what to tell the GM."""
        if self.several:
            return self._delete_several()
        entry = self._chosen
        self._edits.delete(entry.id, self.usage.users(entry.id))
        return f"{entry.name} is deleted. Undo brings it back."

    def chosen_records(self) -> list[Entry]:
        return [self.workspace.campaign.get(self.entry_type, key) for key in self.several]

    def commands_for_several(self) -> dict[str, str]:
        return self._edits.commands_for(self.chosen_records())

    def change_several(self, command: str) -> None:
        self._edits.change_several(self.chosen_records(), command)

    def _delete_several(self) -> str:
        """Those that are in use stay, and stay chosen, so that they can be retired instead."""
        chosen = self.chosen_records()
        unused = self.usage.unused({one.id for one in chosen if not self._edits.is_built_in(one.id)})
        kept = [one.name for one in chosen if one.id not in unused]
        why = f"In use or part of the rules, and so only to be retired: {some_of(kept, 5)}."
        if not unused:
            raise Refusal(f"Nothing is deleted. {why}")
        self._edits.delete_several([one for one in chosen if one.id in unused])
        return f"{len(unused):,} deleted, which Undo brings back. {why if kept else ''}".strip()
