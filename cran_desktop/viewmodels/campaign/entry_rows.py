"""A list's entries as the rows of its table."""

from functools import lru_cache
from typing import Any, NamedTuple, get_origin

from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.grids import as_text
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.text import MAX_NAME, folded, sort_key
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.fields import DescribedField
from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.shared.rows import Row

# Shown in the form only, so that the table fits a laptop.
_DETAILS = {
    *("area", "reach", "load_turns", "ammunition", "damage_type", "duration", "duration_unit", "resistance"),
    *("healing", "extra_defences", "language_skill", "language_points", "description"),
    *("more_effects", "shaken_off", "shake_off_roll", "brings", "ends"),
    *("recharge", "routine", "belongs_to", "locations", "most_damage"),
    *("advice", "kit", "spell_book", "attributes", "abilities", "points"),
}
_FIRST_TO_GO = ("nature", "effects", "speed")
_SHORT_LISTS = ("effects", "each_turn")
_MODIFIERS = {"at", "defence", "damage", "to_hit"}
_SHORT_HEADERS = {"minimum": "Min", "casting_time": "Time", "damage_rate": "Levels per +1"}
_MOST_COLUMNS = 8
_FEW_COLUMNS = 5


class ListedEntry(NamedTuple):
    """An entry with its row, the `text` that a search looks in, and what it is sorted by."""

    entry: Entry
    row: Row
    text: str
    order: tuple[Any, ...]


class EntryColumns:
    """The columns of a list's table: the name, the entry's marks, and as many of its fields as fit."""

    def __init__(self, formats: dict[str, CellFormat]) -> None:
        self._fields = _table_fields([form.field for form in formats.values()])
        titles = [_SHORT_HEADERS.get(field.name, field.spec.label) for field in self._fields]
        self.headers = [titles[0], "", *titles[1:]]
        numbered = list(enumerate(self._fields[1:], 2))
        self.numbers = [at for at, field in numbered if formats[field.name].is_number]
        self.widest = max((at for at, field in numbered if field.spec.long or _is_list(field)), default=0)

    def listed(self, entry: Entry, formats: dict[str, CellFormat]) -> ListedEntry:
        name, *rest = (shown_value(formats[field.name], entry) for field in self._fields)
        cells = tuple(text[:MAX_NAME].replace("\n", " ") for text in (name, ", ".join(_marks(entry)), *rest))
        row = Row(entry.id, cells, tones={1: "warn"}, muted=not entry.offered)
        order = (entry.order,) if entry.ordered else sort_key(entry.name)
        return ListedEntry(entry, row, folded(" ".join([*cells, entry.description])), order)


def is_shown(entry: Entry, info: CampaignInfo) -> bool:
    """Whether the lists show an entry. A player's copy holds a secret one only because a sheet needs it."""
    return not (info.for_player and (entry.secret or not entry.offered))


def shown_value(form: CellFormat, entry: Entry) -> str:
    """One of an entry's fields as text, with its unit."""
    value = getattr(entry, form.field.name)
    if form.is_number and value is not None:
        return _shown_number(value, form.field.spec.unit, form.field.name in _MODIFIERS)
    return as_text(form.write(value))


@lru_cache(maxsize=4096)  # Long lists repeat most of their numbers.
def _shown_number(value: float, unit: str, is_modifier: bool) -> str:
    if not unit:
        return signed(value) if is_modifier and value else plain(value)
    if not value:
        return "–"
    return f"{plain(value)} {unit.removesuffix('s') if value == 1 else unit}"


def _marks(entry: Entry) -> list[str]:
    marks = []
    if not entry.offered:
        marks.append("retired" if entry.retired else "improvised")
    if entry.secret:
        marks.append("secret")
    return marks


def _is_list(field: DescribedField) -> bool:
    return get_origin(field.type) is tuple


def _table_fields(fields: list[DescribedField]) -> list[DescribedField]:
    shown = [field for field in fields if field.type is not bool and field.name not in _DETAILS]
    if len(shown) > _MOST_COLUMNS:
        shown = [field for field in shown if field.name not in _FIRST_TO_GO]
    has_long_column = any(_is_list(field) and field.name not in _SHORT_LISTS for field in shown)
    if len(shown) < _FEW_COLUMNS and not has_long_column:
        shown += [field for field in fields if field.name == "description"]
    return shown
