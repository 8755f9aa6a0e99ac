"""The area that a weapon or a spell covers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model.fields import Checked, FieldSpec

Shape = Literal["circle", "cone", "line"]
MAX_AREA = 10_000  # In metres.


@dataclass(frozen=True, kw_only=True)
class Area(Checked):
    """A circle round a point, or a cone or line from the attacker. Its `size` is the radius, or the length."""

    shape: Annotated[Shape, FieldSpec("Shape")] = "circle"
    size: Annotated[
        float, FieldSpec("Size", "A circle's radius, or the length of a cone or line.", 0, MAX_AREA, unit="m")
    ] = 0

    def __post_init__(self) -> None:
        if self.size <= 0:
            measure = "radius" if self.is_circle else "length"
            raise Refusal(f"An area needs a size: give the {measure} of the {self.shape}, above 0 m.")
        super().__post_init__()

    @property
    def is_circle(self) -> bool:
        """Whether it lies round the point at which it is aimed. The others start at the attacker."""
        return self.shape == "circle"

    def __str__(self) -> str:
        return f"{self.shape} {plain(self.size)} m"


OptionalArea = Annotated[Area | None, FieldSpec("Area", "It catches everyone in a circle, cone or line.")]
