"""What a field of a list is called and what it may hold: one description for forms, files and spreadsheets."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import MAX_NAME

MAX_TEXT = 200_000


@dataclass(frozen=True)
class FieldSpec:
    """A field's label and the values that it may hold. It goes in the field's `Annotated`.

    `low` and `high` bound a number. `dice`, `required` and `long` are for text. `refers` names the kinds of entry
    whose ids the field holds. `most` bounds the length of a list.
    """

    label: str
    help: str = ""
    low: float = -1000
    high: float = 1000
    unit: str = ""
    dice: bool = False
    required: bool = False
    long: bool = False
    refers: tuple[str, ...] = ()
    most: int = 0

    def check(self, value: object) -> None:
        """Raises Refusal, naming the field, unless it may hold this value."""
        if isinstance(value, str):
            self._check_text(value)
        elif isinstance(value, int | float) and not self.low <= value <= self.high:
            raise Refusal(f"{self.label} must be from {plain(self.low)} to {plain(self.high)}, not {value}.")
        elif self.most and isinstance(value, tuple) and len(value) > self.most:
            raise Refusal(f"{self.label}: there may be at most {self.most}.")
        elif self.refers and isinstance(value, tuple | dict) and "" in value:
            raise Refusal(f"{self.label}: one of them is blank.")

    def _check_text(self, text: str) -> None:
        limit = MAX_TEXT if self.long else MAX_NAME
        if len(text) > limit:
            raise Refusal(f"{self.label} may have at most {limit:,} characters.")
        if self.required and not text.strip():
            raise Refusal(f"{self.label} is missing.")
        if self.dice and text:
            try:
                parse_dice(text)
            except Refusal as refusal:
                raise Refusal(f"{self.label}: {refusal}") from None


@dataclass(frozen=True)
class DescribedField:
    """A dataclass's field that has a FieldSpec. `default` is `dataclasses.MISSING` where it has none."""

    name: str
    type: Any
    default: Any
    spec: FieldSpec


def _described_fields(record_type: type) -> tuple[DescribedField, ...]:
    """Those fields of a dataclass that have a FieldSpec, in their order."""
    described = []
    for field in fields(record_type):
        if get_origin(field.type) is Annotated:
            value_type, *_, spec = get_args(field.type)
            default = field.default if field.default_factory is MISSING else field.default_factory()
            described.append(DescribedField(field.name, value_type, default, spec))
    return tuple(described)


# Typed by hand, since mypy does not take a frozen dataclass's type as a key of a cache.
described_fields: Callable[[type], tuple[DescribedField, ...]] = cache(_described_fields)


def field_specs(record_type: type) -> dict[str, FieldSpec]:
    """The FieldSpec of each field that has one, by the field's name."""
    return {field.name: field.spec for field in described_fields(record_type)}


@dataclass(frozen=True, kw_only=True)
class Checked:
    """A dataclass that raises Refusal when it is made with a value that a FieldSpec rules out."""

    # Read by pydantic: a misspelt key in a file is an error, not a silent default.
    __pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False}  # noqa: RUF012

    def __post_init__(self) -> None:
        for field in described_fields(type(self)):
            field.spec.check(getattr(self, field.name))

    def but(self, **changes: Any) -> Self:
        """A copy with changes that the rules themselves worked out, so their values are not checked again."""
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **changes)
        if len(changed.__dict__) != len(self.__dict__):
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        return changed

    def but_checked(self, **changes: Any) -> Self:
        """A copy with changes that may be anyone's, so it is checked. It is quicker than `dataclasses.replace`."""
        changed = self.but(**changes)
        changed.__post_init__()
        return changed


Name = Annotated[str, FieldSpec("Name", required=True)]
Weight = Annotated[float, FieldSpec("Weight", low=0, high=1_000_000, unit="kg")]
Price = Annotated[float, FieldSpec("Price", low=0, high=1_000_000_000)]
Size = Annotated[float, FieldSpec("Size", "Its largest dimension.", low=0.001, high=100_000, unit="m")]
CoverAboard = Annotated[
    Literal["none", "light", "heavy"],
    FieldSpec("Cover", "What it gives those who are aboard, against missiles."),
]
Reach = Annotated[float, FieldSpec("Reach", "How far it strikes in melee.", 0, 1000, unit="m")]
MaxRange = Annotated[
    float, FieldSpec("Max range", "0 for a weapon that is neither shot nor thrown.", 0, 10_000_000, unit="m")
]
