"""The names that cells use for a campaign's entries and for a system's numbers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING
from difflib import get_close_matches
from typing import Any, TypeVar

from cran_desktop.exchange.spreadsheets.grids import quoted, tidy
from cran_desktop.exchange.spreadsheets.vocabulary import squeezed
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.records import Entry

T = TypeVar("T")
MAX_PARTS = 1000
# A name in double quotes may hold the marks that otherwise part a cell.
_PARTS = {marks: re.compile(rf'(?:"[^"]*"|\([^()]*\)|[^{marks}])+') for marks in (";\n", ",")}


def same_name(name: str) -> str:
    """A name in the form in which two are compared: whatever their case and spacing."""
    return " ".join(tidy(name).casefold().replace("’", "'").split())


def read_parts(text: str, read: Callable[[str], T]) -> tuple[T, ...]:
    """The things that a cell lists: parted by semicolons or lines, or by commas where a part makes no sense whole."""
    if sum(map(text.count, ";,\n(")) > MAX_PARTS:
        raise Refusal(f"It lists more than {MAX_PARTS:,} things.")
    parts = _PARTS[";\n"].findall(text)
    found = []
    for part in filter(None, map(str.strip, parts)):
        try:
            found.append(read(part))
        except Refusal:
            pieces = [piece.strip() for piece in _PARTS[","].findall(part) if piece.strip()]
            if len(pieces) < 2:
                raise
            found += map(read, pieces)
    return tuple(found)


def choose(text: str, choices: Mapping[Any, str], synonyms: Mapping[str, str] | None = None) -> Any:
    """The choice with this key or label, or the only one that starts so: "Will" is Willpower."""
    wanted = squeezed(text[:100])
    spellings = {key: (squeezed(str(key)), squeezed(label)) for key, label in choices.items()}
    for spelling in (wanted, (synonyms or {}).get(wanted), wanted.removesuffix("s")):
        for key, known in spellings.items():
            if spelling in known:
                return key
    begun = [key for key, known in spellings.items() if wanted.isalpha() and known[1].startswith(wanted)]
    if len(begun) == 1:
        return begun[0]
    raise Refusal(f"{quoted(text)} is not one of: {', '.join(choices.values())}.")


class Names:
    """Turns a campaign's ids into the names that cells use, and back."""

    def __init__(self, system: RuleSystem[Any], campaign: Campaign) -> None:
        self.system = system
        self.campaign = campaign
        self.stats = system.stat_names(campaign)
        self._ids: dict[tuple[str, ...], dict[str, str]] = {}
        self._coming: dict[str, Entry] = {}

    def expect(self, entries: Iterable[Entry]) -> None:
        """Knows these too, which a table is about to add, so that its rows can name each other."""
        self._coming = {entry.id: entry for entry in entries}
        self._ids.clear()

    def labels(self, choices: Iterable[str]) -> dict[str, str]:
        """What a field's choices are called in this campaign."""
        known = self.system.stats
        return {one: self.stats.get(one, one) for one in choices if one in self.stats or one not in known}

    def name_of(self, entry_id: str) -> str:
        """An entry's name for a cell, in quotation marks if it would otherwise be read as two."""
        name = self._bare_name(entry_id)
        return f'"{name}"' if ";" in name or "," in name else name

    def _bare_name(self, entry_id: str) -> str:
        return self._coming[entry_id].name if entry_id in self._coming else self.campaign.name_of(entry_id)

    def id_of(self, name: str, kinds: tuple[str, ...]) -> str:
        """The id of the entry of one of those kinds that has the name. Raises Refusal."""
        ids = self._ids_of(kinds)
        wanted = same_name(name)
        if found := ids.get(wanted) or ids.get(wanted.strip('"')):
            return found
        close = get_close_matches(wanted[:60], ids, 1, 0.8) if len(ids) < 300 else []
        advice = f"Is it “{self._bare_name(ids[close[0]])}”?" if close else "Add it to its list first."
        entry_type = self.system.entry_type(kinds[-1]) or Entry
        raise Refusal(f"This campaign has no {entry_type.noun} {quoted(name)}. {advice}")

    def knows(self, name: str, kinds: tuple[str, ...]) -> bool:
        return same_name(name).strip('"') in self._ids_of(kinds)

    def _ids_of(self, kinds: tuple[str, ...]) -> dict[str, str]:
        if kinds not in self._ids:
            known = (*self.campaign.entries.values(), *self._coming.values())
            entries = [entry for entry in known if entry.kind in kinds]
            entries.sort(key=lambda entry: entry.retired)
            self._ids[kinds] = {same_name(entry.name): entry.id for entry in reversed(entries)}
        return self._ids[kinds]


class GrowingNames(Names):
    """Names that note what a table names and the campaign lacks, where a name is all that such an entry needs.

    With `new_id` it makes those entries, and without it refuses as usual.
    """

    def __init__(self, system: RuleSystem[Any], campaign: Campaign, new_id: Callable[[], str] | None) -> None:
        super().__init__(system, campaign)
        self._new_id = new_id
        self.lacks = False
        self.made: dict[str, Entry] = {}

    def id_of(self, name: str, kinds: tuple[str, ...]) -> str:
        entry_type: Any = self.system.entry_type(kinds[-1])
        is_one_name = "," not in name or name.startswith('"')
        if is_one_name and not self.knows(name, kinds):
            needed = [one.name for one in described_fields(entry_type) if one.default is MISSING]
            self.lacks |= needed == ["name"]
            if self._new_id and needed == ["name"]:
                entry = entry_type(id=self._new_id(), name=" ".join(name.strip('"').split()))
                self.made[entry.id] = entry
                self._ids_of(kinds)[same_name(entry.name)] = entry.id
        return super().id_of(name, kinds)

    def _bare_name(self, entry_id: str) -> str:
        return self.made[entry_id].name if entry_id in self.made else super()._bare_name(entry_id)


class AnyNames(Names):
    """The names of a spreadsheet that is read outside any campaign: every name stands for itself."""

    def id_of(self, name: str, kinds: tuple[str, ...]) -> str:
        if "," in name and not name.startswith('"'):
            raise Refusal(f"Put {quoted(name)} in quotation marks if it is one name.")
        return name.strip('"')
