"""Finding and changing the ids and one-off entries in a sheet of any system, however deep they lie."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, get_args

from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet


def one_offs_of(sheet: Sheet) -> Iterable[tuple[Any, Entry]]:
    """Each entry that the sheet holds for itself, after the row that holds it."""
    found = []

    def noted(row: Any, one_off: Entry) -> Entry:
        found.append((row, one_off))
        return one_off

    with_one_offs(replace(sheet, history=()), noted)
    return found


def with_one_offs(value: Any, change: Callable[[Any, Entry], Entry]) -> Any:
    """The value with each entry in it changed. `change` is also given the row that holds it, which has an id."""
    if isinstance(value, tuple):
        return tuple(with_one_offs(part, change) for part in value)
    if not is_dataclass(value):
        return value
    changes = {}
    for field in fields(value):
        held = getattr(value, field.name)
        changes[field.name] = change(value, held) if isinstance(held, Entry) else with_one_offs(held, change)
    return _changed(value, changes)


def with_ids(value: Any, pointer: Callable[[str], str], row_id: Callable[[str], str]) -> Any:
    """The value with each pointer to an entry changed, and the id of each of its rows."""
    if isinstance(value, tuple):
        return tuple(with_ids(part, pointer, row_id) for part in value)
    if not is_dataclass(value) or isinstance(value, type):
        return value
    specs = field_specs(type(value))
    changes: dict[str, Any] = {}
    for field in fields(value):
        name = field.name
        held = getattr(value, name)
        points = name in specs and specs[name].refers
        # A table by free text, such as the specialities chosen for each skill, may have entries' ids as its keys.
        if isinstance(held, Mapping) and (points or get_args(field.type)[:1] == (str,)):
            changes[name] = {pointer(key): one for key, one in held.items()}
        elif points:
            changes[name] = tuple(map(pointer, held)) if isinstance(held, tuple) else pointer(held)
        elif name in ("id", "inside") and not isinstance(value, Entry):
            changes[name] = row_id(held)
        else:
            changes[name] = with_ids(held, pointer, row_id)
    return _changed(value, changes)


def _changed(value: Any, changes: Mapping[str, Any]) -> Any:
    """Most parts of a sheet stay as they are, and need not be checked again."""
    is_same = all(getattr(value, name) == new for name, new in changes.items())
    return value if is_same else replace(value, **changes)
