"""All that a GM can do to one of the campaign's lists, each as one undo step."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, replace
from typing import Any, NamedTuple

from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import free_name
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.rules.model.records import Entry, kind_of, references
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.entry_rows import is_shown
from cran_desktop.viewmodels.campaign.entry_usage import Affected
from cran_desktop.viewmodels.campaign.list_page import some_of
from cran_desktop.viewmodels.draft import Draft, new_id
from cran_desktop.viewmodels.workspace import Workspace

GM_ONLY = "This is a player’s copy: only the GM changes the lists."
_USERS_NAMED = 3


class _ForSeveral(NamedTuple):
    """A command for several entries, which changes those that it `applies` to."""

    text: str
    undo_name: Message
    applies: Callable[[Entry], bool]
    change: Callable[[Entry], Entry]


_FOR_SEVERAL = {
    "secret": _ForSeveral(
        "Mark secret",
        message("undo.entries.secret", "marking {count:entry|entries} secret"),
        lambda entry: not entry.secret,
        lambda entry: replace(entry, secret=True),
    ),
    "known": _ForSeveral(
        "Make known",
        message("undo.entries.known", "making {count:entry|entries} known"),
        lambda entry: entry.secret,
        lambda entry: replace(entry, secret=False),
    ),
    "retire": _ForSeveral(
        "Retire",
        message("undo.entries.retire", "retiring {count:entry|entries}"),
        lambda entry: entry.offered,
        lambda entry: replace(entry, retired=True),
    ),
    "bring back": _ForSeveral(
        "Bring back",
        message("undo.entries.bring_back", "bringing back {count:entry|entries}"),
        lambda entry: not entry.offered,
        lambda entry: entry.restored(),
    ),
}


class EntryEdits:
    """The commands on the entries of one type. Each takes an entry's id, and raises Refusal if it cannot be done."""

    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        self._workspace = workspace
        self._type = entry_type

    @property
    def entries(self) -> list[Entry]:
        campaign = self._workspace.campaign
        own = (entry for entry in campaign.entries.values() if type(entry) is self._type)
        return [entry for entry in own if is_shown(entry, campaign.info)]

    def choices(self, kind: str, holder_id: str = "") -> list[tuple[str, str]]:
        """The ids and names that a field may point at: all that is on offer, and whatever the holder already has."""
        entries = self._workspace.campaign.entries
        held = set(references(entries.get(holder_id)))
        found = [one for one in entries.values() if one.kind == kind and (one.offered or one.id in held)]
        named = [(one.id, one.name if one.offered else f"{one.name} (retired)") for one in found]
        return sorted(named, key=lambda choice: choice[1].casefold())

    def add(self) -> str:
        """Adds an entry with the least that it needs, and returns its id."""
        needed = [
            one for one in described_fields(self._type) if one.default is MISSING and one.name != "name"
        ]
        values: dict[str, Any] = {field.name: self._first_value(field) for field in needed}
        values["order"] = max((entry.order for entry in self.entries), default=0)
        entry = self._type(id=new_id(), name=self._free(f"New {self._type.noun}"), **values)
        name = message("undo.entry.add", "adding to {list:lower}", list=self._type.plural)
        with self._step(name, entry) as step:
            step.put(entry)
        return entry.id

    def _first_value(self, field: DescribedField) -> str:
        if field.spec.dice:
            foe_fields = described_fields(self._workspace.system.quick_foe)
            return next((str(one.default) for one in foe_fields if one.spec.dice), "1d6")
        choices = self.choices(field.spec.refers[0])
        if not choices:
            raise Refusal(
                f"A {self._type.noun} needs a {field.spec.label.lower()}. Add one to that list first."
            )
        return choices[0][0]

    def duplicate(self, entry_id: str) -> str:
        """Returns the copy's id."""
        entry = self._get(entry_id)
        twin = replace(entry, id=new_id(), name=self._free(entry.name), retired=False)
        with self._step(
            message("undo.entry.duplicate", "duplicating {entry}", entry=entry.named()), twin
        ) as step:
            step.put(twin)
        return twin.id

    def edit(self, entry_id: str, field: str, value: Any) -> None:
        """Sets one field. Changes in a row to one text or number are one step."""
        entry = replace(self._get(entry_id), **{field: value})
        described = next(one for one in described_fields(self._type) if one.name == field)
        is_typed = described.type in (str, int, float, int | None) and not described.spec.refers
        if field == "name":
            name = message("undo.entry.name", "naming the {noun}", noun=entry.noun)
        else:
            name = message("undo.entry.edit", "editing {entry}", entry=entry.named())
        with self._step(name, entry, f"{entry_id}/{field}" if is_typed else "") as step:
            step.put(entry)

    def retire_or_bring_back(self, entry_id: str) -> None:
        entry = self._get(entry_id)
        if entry.offered:
            name = message("undo.entry.retire", "retiring {entry}", entry=entry.named())
            changed = replace(entry, retired=True)
        else:
            name = message("undo.entry.bring_back", "bringing back {entry}", entry=entry.named())
            changed = entry.restored()
        with self._step(name, entry) as step:
            step.put(changed)

    def commands_for(self, entries: Sequence[Entry]) -> dict[str, str]:
        """By key, the text of each command for several that would change one of them."""
        return {key: one.text for key, one in _FOR_SEVERAL.items() if any(map(one.applies, entries))}

    def change_several(self, entries: Sequence[Entry], command: str) -> None:
        chosen = _FOR_SEVERAL[command]
        changed = [chosen.change(one) for one in entries if chosen.applies(one)]
        with self._step(chosen.undo_name.filled(count=len(changed)), entries[0]) as step:
            step.put(*changed)

    def delete_several(self, entries: Sequence[Entry]) -> None:
        """They must be unused."""
        name = message("undo.entries.delete", "deleting {count:entry|entries}", count=len(entries))
        with self._step(name, entries[0]) as step:
            step.delete(*entries)

    def is_built_in(self, entry_id: str) -> bool:
        return entry_id in bare_campaign(self._workspace.system).entries

    def why_not_delete(self, entry_id: str, affected: Sequence[Affected]) -> str:
        if self.is_built_in(entry_id):
            return "It is part of the rules. Retire it instead."
        users = list(dict.fromkeys(one.name for one in affected if one.uses))
        if not users:
            return ""
        return f"It is used by {some_of(users, _USERS_NAMED)}. Retire it instead."

    def delete(self, entry_id: str, affected: Sequence[Affected]) -> None:
        entry = self._get(entry_id)
        if reason := self.why_not_delete(entry_id, affected):
            raise Refusal(f"{entry.name} cannot be deleted. {reason}")
        with self._step(message("undo.entry.delete", "deleting {entry}", entry=entry.named()), entry) as step:
            step.delete(entry)

    def in_order(self) -> list[Entry]:
        """The entries in the order that the GM has given them."""
        return sorted(self.entries, key=lambda entry: entry.order)

    def move(self, entry_id: str, places: int) -> None:
        """Moves an entry down the order, or with a negative number up."""
        entry = self._get(entry_id)
        entries = self.in_order()
        place = entries.index(entry)
        entries.insert(max(0, place + places), entries.pop(place))
        with self._step(message("undo.entry.move", "moving {entry}", entry=entry.named()), entry) as step:
            step.put(*(replace(one, order=number) for number, one in enumerate(entries)))

    @contextmanager
    def _step(self, name: Message, entry: Entry, typing: str = "") -> Iterator[Draft]:
        if self._workspace.campaign.info.for_player:
            raise Refusal(GM_ONLY)
        place = ScreenLink("campaign", f"{kind_of(self._type)}/{entry.id}")
        with self._workspace.step(name, place, typing) as step:
            yield step

    def _get(self, entry_id: str) -> Entry:
        return self._workspace.campaign.get(self._type, entry_id)

    def _free(self, name: str) -> str:
        return free_name(name, {entry.name for entry in self.entries})
