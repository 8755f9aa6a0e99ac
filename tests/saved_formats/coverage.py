"""Which stored fields there are, and which of them some records use. A field is named as "Class.field"."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Literal, get_args, get_origin

from tests.saved_formats.snapshot import fields_of


def _name(kind, field):
    """By the class that first declares it, so that a field which many inherit needs one use."""
    owner = next(one for one in reversed(kind.__mro__) if field in vars(one).get("__annotations__", {}))
    return f"{owner.__module__}.{owner.__name__}.{field}"


def fields_within(annotation, above=()):
    """Each field of a type, however deep, but for those that can have only one value."""
    if is_dataclass(annotation) and annotation not in above:
        for field, inner, _ in fields_of(annotation):
            if get_origin(inner) is not Literal or len(get_args(inner)) > 1:
                yield _name(annotation, field)
                yield from fields_within(inner, (*above, annotation))
    for part in get_args(annotation):
        yield from fields_within(part, above)


def fields_used(value):
    """Each field within a value that differs from its default."""
    if is_dataclass(value):
        for field, _, default in fields_of(type(value)):
            if getattr(value, field) != default:
                yield _name(type(value), field)
                yield from fields_used(getattr(value, field))
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from fields_used(part)
