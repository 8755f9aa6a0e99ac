"""A combatant of an encounter file: how it is written, and reported afterwards."""

from abc import abstractmethod
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.area import Area, Shape
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

# Scripts and spreadsheets write 12 as 12.0.
Whole = Annotated[int, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)]
FilePoint = Annotated[list[float], Field(min_length=2, max_length=2)]  # As [x, y].


class FileObject(BaseModel):
    """A part of the file. The limits of its numbers are those of the sheet that it becomes."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class FileArea(FileObject):
    """A weapon's `area`."""

    shape: Shape
    size: float = 0


def weapon_numbers(weapon: FileObject) -> dict[str, Any]:
    """A weapon's keys as the fields of its entry. Raises Refusal for an area with no size."""
    return {key: Area(**dict(value)) if isinstance(value, FileArea) else value for key, value in weapon}


class FileCombatant(FileObject):
    """What the combatants of every system have. Each system adds its own numbers."""

    name: str
    side: str
    at: FilePoint | None = None
    facing: float | None = None

    @abstractmethod
    def sheet(self) -> Sheet:
        """The combatant as a sheet, whose id is the name."""

    @staticmethod
    def about_hit(outcome: Outcome[Any]) -> dict[str, object]:
        """What a hit reports besides its damage."""
        return {}

    @staticmethod
    def about_wounds(campaign: Campaign, sheet: Any) -> dict[str, object]:
        """What a combatant reports besides state and damage."""
        return {}
