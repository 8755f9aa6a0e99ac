"""What a library stores: records, and the entries of a campaign's lists."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Annotated, ClassVar, NamedTuple, Self

from cran_desktop.rules.core.messages import Message, Named
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name, field_specs


@dataclass(frozen=True, kw_only=True)
class Record(Checked):
    """Anything that a library stores whole, under its `shelf` and id.

    Its name and group can be listed without loading it.
    """

    shelf: ClassVar[str]

    id: str
    name: Name

    @property
    def group(self) -> str:
        """What sorts it among the records of its shelf: an entry's kind, a sheet's role, a fight's status."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Entry(Record):
    """One row of a campaign's lists. It is retired, never deleted, so that no sheet loses it."""

    shelf = "entry"
    noun: ClassVar[str]
    plural: ClassVar[str]
    ordered: ClassVar[bool] = False  # Whether the GM sets the list's `order`.

    kind: str
    description: Annotated[str, FieldSpec("Description", long=True)] = ""
    secret: Annotated[bool, FieldSpec("Secret", "Left out of the players' pack.")] = False
    retired: bool = False
    order: int = 0  # Equals stay in the order in which they were added.

    @property
    def group(self) -> str:
        return self.kind

    @property
    def offered(self) -> bool:
        """Whether it can be chosen today."""
        return not self.retired

    def named(self, stand_in: str = "something") -> Named:
        """Its name, for a message. Players read the `stand_in` while it is secret."""
        return Named(self.id, self.name, self.secret, stand_in)

    def restored(self) -> Self:
        """The entry, on offer again."""
        return replace(self, retired=False)


def kind_of(entry_type: type[Entry]) -> str:
    """The `kind` under which entries of that type are stored."""
    return str(entry_type.__dataclass_fields__["kind"].default)


@dataclass(frozen=True, kw_only=True)
class Portrait(Record):
    """A picture, apart from its sheet so that the history does not copy it at every change."""

    shelf = "portrait"

    name: Name = "Portrait"
    image: str  # PNG or JPEG, in base 64.


class Pointer(NamedTuple):
    """A record's reference to an entry: that entry's id, and the spec of the field that holds it."""

    target: str
    spec: FieldSpec


def _fields_with_specs(record_type: type) -> tuple[tuple[str, FieldSpec | None], ...]:
    specs = field_specs(record_type)
    return tuple((field.name, specs.get(field.name)) for field in fields(record_type))


_fields_of: Callable[[type], tuple[tuple[str, FieldSpec | None], ...]] = cache(_fields_with_specs)
_WITHOUT_POINTERS = (str, int, float, type(None), Message)


def pointers(value: object) -> Iterator[Pointer]:
    """Each entry that a record points at, however deep in it."""
    if isinstance(value, tuple):
        for part in value:
            yield from pointers(part)
    elif is_dataclass(value):
        for name, spec in _fields_of(type(value)):
            held = getattr(value, name)
            if spec and spec.refers:
                targets = [held] if isinstance(held, str) else held
                yield from (Pointer(target, spec) for target in targets if target)
            elif not isinstance(held, _WITHOUT_POINTERS):
                yield from pointers(held)


def references(value: object) -> Iterator[str]:
    """The id of each entry that a record points at."""
    return (pointer.target for pointer in pointers(value))
