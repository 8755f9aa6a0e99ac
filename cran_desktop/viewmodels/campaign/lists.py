"""One of the campaign's lists: what it shows, and all that a GM can do to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, replace
from functools import lru_cache
from typing import Any, get_origin

from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.grids import as_text
from cran_desktop.exchange.spreadsheets.headings import list_fields
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.text import MAX_NAME, folded, free_name, matches, sort_key
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.rules.model.records import Entry, kind_of, references
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.entry_usage import AffectedSheet
from cran_desktop.viewmodels.draft import Draft, new_id
from cran_desktop.viewmodels.workspace import Change, Workspace

# Shown in the form only, so that the table fits a laptop.
_DETAILS = {
    *("load_turns", "ammunition", "damage_type", "duration", "duration_unit", "resistance"),
    *("healing", "extra_defences", "language_skill", "language_points", "description"),
}
_MODIFIERS = {"at", "defence", "damage", "to_hit"}
_SHORT_HEADERS = {"minimum": "Min", "casting_time": "Time", "damage_rate": "Levels per +1"}
_MOST_COLUMNS = 8
_FEW_COLUMNS = 5


@dataclass(frozen=True)
class Listed:
    """An entry as its row. `text` is all that a search looks in."""

    entry: Entry
    cells: tuple[str, ...]
    text: str
    order: tuple[Any, ...]


def marks(entry: Entry) -> list[str]:
    found = []
    if not entry.offered:
        found.append("retired" if entry.retired else "improvised")
    if entry.secret:
        found.append("secret")
    return found


def is_shown(entry: Entry, info: CampaignInfo) -> bool:
    """A player's copy holds a secret entry only because a sheet needs it."""
    return not (info.for_player and (entry.secret or not entry.offered))


def shown_value(form: CellFormat, entry: Entry) -> str:
    value = getattr(entry, form.field.name)
    if form.is_number and value is not None:
        return _shown_number(value, form.field.spec.unit, form.field.name in _MODIFIERS)
    return as_text(form.write(value))


@lru_cache(maxsize=4096)  # Long lists repeat most of their numbers.
def _shown_number(value: float, unit: str, is_modifier: bool) -> str:
    if unit:
        return f"{plain(value)} {unit.removesuffix('s') if value == 1 else unit}" if value else "–"
    return signed(value) if is_modifier and value else plain(value)


class EntryList:
    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        self.workspace = workspace
        self.entry_type = entry_type
        self.kind = kind_of(entry_type)
        self.fields = [one for one in list_fields(entry_type) if one.name not in ("secret", "retired")]
        self.columns = _columns(self.fields)
        self.headers = [_SHORT_HEADERS.get(one.name, one.spec.label) if one else "" for one in self.columns]
        self._listed: dict[str, Listed] = {}
        workspace.changed.connect(self._forget)

    @property
    def read_only(self) -> bool:
        return self.workspace.campaign.info.for_player

    @property
    def entries(self) -> list[Entry]:
        campaign = self.workspace.campaign
        own = (one for one in campaign.entries.values() if type(one) is self.entry_type)
        return [one for one in own if is_shown(one, campaign.info)]

    def find(self, entry_id: str) -> Entry | None:
        return self.workspace.campaign.find(self.entry_type, entry_id)

    def formats(self) -> dict[str, CellFormat]:
        names = Names(self.workspace.system, self.workspace.campaign)
        return {one.name: CellFormat(one, names) for one in self.fields}

    def rows(self, query: str = "") -> list[Listed]:
        """By name, or in the GM's order where that matters. A search puts the names that match first."""
        formats = self.formats()
        words = folded(query).split()
        rows = [self._row(entry, formats) for entry in self.entries]
        found = [one for one in rows if all(word in one.text for word in words)] if words else rows
        return sorted(found, key=lambda one: (bool(words) and not matches(query, one.entry.name), one.order))

    def _row(self, entry: Entry, formats: dict[str, CellFormat]) -> Listed:
        known = self._listed.get(entry.id)
        if known is None or known.entry is not entry:
            texts = (
                shown_value(formats[one.name], entry) if one else ", ".join(marks(entry))
                for one in self.columns
            )
            cells = [text[:MAX_NAME].replace("\n", " ") for text in texts]
            text = folded(" ".join([*cells, entry.description]))
            order = (entry.order,) if entry.ordered else sort_key(entry.name)
            known = self._listed[entry.id] = Listed(entry, tuple(cells), text, order)
        return known

    def _forget(self, change: Change) -> None:
        """Rows show the names of other lists' entries, and of the tenth characteristic."""
        if change.ids(CampaignInfo) or not all(self.find(one) for one in change.ids(Entry)):
            self._listed.clear()

    @contextmanager
    def _step(self, name: str, entry: Entry, typing: str = "") -> Iterator[Draft]:
        if self.read_only:
            raise Refusal("This is a player’s copy: only the GM changes the lists.")
        with self.workspace.step(name, ScreenLink("campaign", f"{self.kind}/{entry.id}"), typing) as step:
            yield step

    def _get(self, entry_id: str) -> Entry:
        return self.workspace.campaign.get(self.entry_type, entry_id)

    def _free(self, name: str) -> str:
        return free_name(name, {one.name for one in self.entries})

    def add(self) -> str:
        needed = {one.name: self._first_value(one) for one in self.fields[1:] if one.default is MISSING}
        values: dict[str, Any] = {"order": max((one.order for one in self.entries), default=0), **needed}
        entry = self.entry_type(id=new_id(), name=self._free(f"New {self.entry_type.noun}"), **values)
        with self._step(f"adding to {self.entry_type.plural.lower()}", entry) as step:
            step.put(entry)
        return entry.id

    def _first_value(self, field: DescribedField) -> str:
        if field.spec.dice:
            quick_foe = self.workspace.system.quick_foe
            return str(next(one.default for one in described_fields(quick_foe) if one.spec.dice))
        choices = self.choices(field.spec.refers[0])
        if not choices:
            raise Refusal(
                f"A {self.entry_type.noun} needs a {field.spec.label.lower()}. Add one to that list first."
            )
        return choices[0][0]

    def choices(self, kind: str, holder_id: str = "") -> list[tuple[str, str]]:
        """What a field may point at: all that is on offer, and whatever the holder already has."""
        campaign = self.workspace.campaign
        held = set(references(campaign.entries.get(holder_id)))
        found = [
            one for one in campaign.entries.values() if one.kind == kind and (one.offered or one.id in held)
        ]
        named = [(one.id, one.name if one.offered else f"{one.name} (retired)") for one in found]
        return sorted(named, key=lambda choice: choice[1].casefold())

    def duplicate(self, entry_id: str) -> str:
        entry = self._get(entry_id)
        twin = replace(entry, id=new_id(), name=self._free(entry.name), retired=False)
        with self._step(f"duplicating {entry.name}", twin) as step:
            step.put(twin)
        return twin.id

    def edit(self, entry_id: str, field: str, value: Any) -> None:
        """Changes in a row to one text or number are one step."""
        entry = replace(self._get(entry_id), **{field: value})
        described = next(one for one in list_fields(self.entry_type) if one.name == field)
        is_typed = described.type in (str, int, float, int | None) and not described.spec.refers
        name = f"naming the {entry.noun}" if field == "name" else f"editing {entry.name}"
        with self._step(name, entry, f"{entry_id}/{field}" if is_typed else "") as step:
            step.put(entry)

    def set_offered(self, entry_id: str, offered: bool) -> None:
        entry = self._get(entry_id)
        with self._step(f"{'bringing back' if offered else 'retiring'} {entry.name}", entry) as step:
            step.put(entry.restored() if offered else replace(entry, retired=True))

    def why_not_delete(self, entry_id: str, users: list[AffectedSheet]) -> str:
        if entry_id in bare_campaign(self.workspace.system).entries:
            return "It is part of the rules. Retire it instead."
        names = list(dict.fromkeys(one.name for one in users if one.uses))
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        return f"It is used by {', '.join(names[:3])}{more}. Retire it instead." if names else ""

    def delete(self, entry_id: str, users: list[AffectedSheet]) -> None:
        entry = self._get(entry_id)
        if reason := self.why_not_delete(entry_id, users):
            raise Refusal(f"{entry.name} cannot be deleted. {reason}")
        with self._step(f"deleting {entry.name}", entry) as step:
            step.delete(entry)

    def move(self, entry_id: str, by: int) -> None:
        entry = self._get(entry_id)
        entries = [one.entry for one in self.rows()]
        place = entries.index(entry)
        entries.insert(max(0, place + by), entries.pop(place))
        with self._step(f"moving {entry.name}", entry) as step:
            step.put(*(replace(one, order=number) for number, one in enumerate(entries)))

    def shares_name(self, entry: Entry) -> bool:
        name = entry.name.casefold()
        return sum(one.name.casefold() == name for one in self.entries) > 1


def is_list(field: DescribedField) -> bool:
    return get_origin(field.type) is tuple


def _columns(fields: list[DescribedField]) -> list[DescribedField | None]:
    """The second column is no field: it has the entry's marks."""
    columns = [one for one in fields if one.type is not bool and one.name not in _DETAILS]
    if len(columns) > _MOST_COLUMNS:
        columns = [one for one in columns if one.name not in ("nature", "effects", "speed")]
    if len(columns) < _FEW_COLUMNS and not any(is_list(one) and one.name != "effects" for one in columns):
        columns += [one for one in fields if one.name == "description"]
    return [columns[0], None, *columns[1:]]
