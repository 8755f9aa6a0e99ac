"""A description of all that the app stores: records, log lines, files and the library's tables.

It says where each value goes, its type and its default. It has no name of a class or module, so that it changes only
when the format does.
"""

import json
import pkgutil
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from importlib import import_module
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlmodel import SQLModel

REQUIRED = "required"


def fields_of(kind):
    """The name, type and default of each field of a dataclass or a pydantic model."""
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        for field in fields(kind):
            made = field.default_factory is not MISSING
            yield field.name, hints[field.name], field.default_factory() if made else field.default
    else:
        for name, field in kind.model_fields.items():
            default = MISSING if field.is_required() else field.get_default(call_default_factory=True)
            yield field.alias or name, field.annotation, default


def _shown_default(default):
    """A default that is a record is described by its own fields, and by how it differs from their defaults."""
    if default is MISSING:
        return REQUIRED
    if is_dataclass(default):
        usual = {name: value for name, _, value in fields_of(type(default))}
        default = {name: getattr(default, name) for name in usual if getattr(default, name) != usual[name]}
    return json.dumps(to_jsonable_python(default), ensure_ascii=False, sort_keys=True)


def _type_of(annotation, place, found, above):
    """A type in words. The fields of the objects in it are added to `found`."""
    origin = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Annotated:
        return _type_of(parts[0], place, found, above)
    if origin is Literal:
        return " | ".join(sorted(map(json.dumps, parts)))
    if origin in (Union, UnionType):
        return " | ".join(sorted({_type_of(part, place, found, above) for part in parts}))
    if origin is not None:
        inner = ", ".join(_type_of(part, place, found, above) for part in parts if part is not ...)
        return f"{{{inner}}}" if issubclass(origin, Mapping) else f"[{inner}]"
    if is_dataclass(annotation) or (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        if annotation not in above:
            _add_fields(annotation, place, found, (*above, annotation))
        return "object"
    return "anything" if annotation is Any else annotation.__name__


def _add_fields(kind, place, found, above):
    described = list(fields_of(kind))
    tag = next((default for name, _, default in described if name == "kind" and default is not MISSING), "")
    place = f"{place}<{tag}>" if tag else place
    for name, annotation, default in described:
        words = _type_of(annotation, f"{place}.{name}", found, above)
        found.add(f"{place}.{name}: {words} = {_shown_default(default)}")


def describe(kind, place):
    """A line for each field of a type, however deep: "place.name: type = default"."""
    found = set()
    _add_fields(kind, place, found, (kind,))
    return found


def _subclasses(kind):
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def _file_lines():
    """The objects of files that are no records. Each is known by the keys that it requires."""
    exchange = import_module("cran_desktop.exchange")
    for module in pkgutil.walk_packages(exchange.__path__, f"{exchange.__name__}."):
        import_module(module.name)
    for model in _subclasses(BaseModel):
        if model.__module__.startswith(exchange.__name__) and not model.__subclasses__():
            required = sorted(name for name, field in model.model_fields.items() if field.is_required())
            yield from describe(model, f"file({' '.join(required)})")


def _table_lines():
    for table in SQLModel.metadata.tables.values():
        for column in table.columns:
            yield f"table {table.name}.{column.name}: {column.type} = {'null' if column.nullable else REQUIRED}"


def record_types(system, record_type):
    """Each class of record that a campaign of this system stores."""
    own = [system.sheet_type, *system.entry_types]
    shelves = {kind.shelf for kind in own}
    ours = (kind for kind in _subclasses(record_type) if kind.__module__.startswith("cran_desktop."))
    return {*own, *(kind for kind in ours if kind.shelf not in shelves)}


def snapshot_of(systems, record_type, line_type, settings_of):
    """The description as text, a sorted line for each thing."""
    lines = {*describe(line_type, "log line"), *_file_lines(), *_table_lines()}
    for system in systems:
        for kind in record_types(system, record_type):
            is_own = kind in (system.sheet_type, *system.entry_types)
            lines |= describe(kind, f"{system.key} {kind.shelf}" if is_own else kind.shelf)
        lines |= {f"{system.key} house rule {key}" for key in settings_of(system)}
    return "".join(f"{line}\n" for line in sorted(lines))
