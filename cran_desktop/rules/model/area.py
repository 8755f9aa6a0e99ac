"""The area that a weapon or a spell covers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.model.effects import DamageEffect, ResistanceRoll
from cran_desktop.rules.model.fields import Checked, FieldSpec

Shape = Literal["circle", "cone", "line"]
Look = Literal["fire", "smoke", "shadow", "water", "mud", "snow", "rubble", "trees"]
MAX_AREA = 10_000  # In metres.


@dataclass(frozen=True, kw_only=True)
class Remains(Checked):
    """The zone that an area leaves on the ground, and what it does to those who are in it."""

    looks: Annotated[Look, FieldSpec("Stays as")] = "fire"
    rounds: Annotated[int, FieldSpec("Rounds", "0 for until it is removed.", low=0, high=100_000)] = 0
    harm: Annotated[str, FieldSpec("Harm each turn", "To whoever begins a turn in it.", dice=True)] = ""
    damage_type: Annotated[str, FieldSpec("Type of harm", "Such as fire.")] = ""
    situation: Annotated[str, FieldSpec("Those in it have", refers=("situation",))] = ""
    causes: Annotated[str, FieldSpec("Causes", "For whoever begins a turn in it.", refers=("condition",))] = (
        ""
    )
    ends: Annotated[str, FieldSpec("Ends", "For whoever begins a turn in it.", refers=("condition",))] = ""
    resistance: Annotated[
        ResistanceRoll | None, FieldSpec("What it causes is resisted by", "Rolled in each turn.")
    ] = None
    slow: Annotated[bool, FieldSpec("Slow going")] = False

    @property
    def each_turn(self) -> tuple[DamageEffect, ...]:
        return (DamageEffect(dice=self.harm, damage_type=self.damage_type),) if self.harm else ()

    def __str__(self) -> str:
        return f"stays as {self.looks}" + (f" for {counted(self.rounds, 'round')}" if self.rounds else "")


@dataclass(frozen=True, kw_only=True)
class Area(Checked):
    """A circle round a point, or a cone or line from the attacker. Its `size` is the radius, or the length."""

    shape: Annotated[Shape, FieldSpec("Shape")] = "circle"
    size: Annotated[
        float, FieldSpec("Size", "A circle's radius, or the length of a cone or line.", 0, MAX_AREA, unit="m")
    ] = 0
    stays: Annotated[Remains | None, FieldSpec("Stays")] = None

    def __post_init__(self) -> None:
        if self.size <= 0:
            measure = "radius" if self.is_circle else "length"
            raise Refusal(f"An area needs a size: give the {measure} of the {self.shape}, above 0 m.")
        super().__post_init__()

    @property
    def is_circle(self) -> bool:
        """Whether it lies round the point at which it is aimed. The others start at the attacker."""
        return self.shape == "circle"

    @property
    def extent(self) -> str:
        """Its shape and size, such as "cone 9 m"."""
        return f"{self.shape} {plain(self.size)} m"

    def __str__(self) -> str:
        return f"{self.extent}, {self.stays}" if self.stays else self.extent


OptionalArea = Annotated[Area | None, FieldSpec("Area", "It catches everyone in a circle, cone or line.")]


def range_words(max_range: float, area: Area | None) -> str:
    """A weapon's range and area, such as "20 m, circle 3 m". A cone or a line needs no range, and melee has neither."""
    has_range = max_range and (area is None or area.is_circle)
    return ", ".join(filter(None, [f"{plain(max_range)} m" if has_range else "", str(area or "")]))
