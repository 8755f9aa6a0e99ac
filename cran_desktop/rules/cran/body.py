"""The hit locations, and the record of the damage that they have taken."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from cran_desktop.rules.model.fields import Checked, FieldSpec

Location = Literal[
    "body", "head", "right arm", "left arm", "right hand", "left hand",
    "right leg", "left leg", "right foot", "left foot", "right eye", "left eye",
]  # fmt: skip
Part = Literal["body", "head", "arm", "hand", "leg", "foot", "eye"]
Hand = Literal["right hand", "left hand"]
Status = Literal["unhurt", "hurt", "incapacitated", "permanent"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
PARTS: tuple[Part, ...] = get_args(Part)
HANDS: tuple[Hand, ...] = get_args(Hand)
GENERAL = ("body", "head")
LIMB_OF: dict[str, Location] = {
    "right hand": "right arm",
    "left hand": "left arm",
    "right foot": "right leg",
    "left foot": "left leg",
}
Damage = Annotated[int, FieldSpec("Damage", low=0, high=10**9)]


def part_of(location: str) -> str:
    return location.split()[-1]


@dataclass(frozen=True, kw_only=True)
class Injury(Checked):
    location: Location
    damage: Damage = 0
    permanent: bool = False


@dataclass(frozen=True, kw_only=True)
class Wounds(Checked):
    """`fainted` is a failed health roll. `dead` is kept, so that more HP later revive no one."""

    general: Damage = 0
    injuries: tuple[Injury, ...] = ()
    fainted: bool = False
    dead: bool = False

    def at(self, location: Location) -> Injury:
        return next((one for one in self.injuries if one.location == location), None) or Injury(
            location=location
        )

    def with_injury(self, injury: Injury) -> "Wounds":
        injuries = [one for one in self.injuries if one.location != injury.location]
        injuries += [injury] if injury.damage or injury.permanent else []
        return self.but(injuries=tuple(sorted(injuries, key=lambda one: LOCATIONS.index(one.location))))
