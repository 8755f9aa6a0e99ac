"""Bodies with their hit locations, and the record of the damage that they have taken."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name
from cran_desktop.rules.model.records import Entry

Location = str  # The name of one of a body's locations, under which its wounds are stored.
Part = Literal["body", "head", "arm", "hand", "leg", "foot", "eye", "wing", "tail"]
Figure = Literal["human", "four legs", "winged", "bird", "eight legs", "serpent", "formless"]
Use = Literal["nothing", "holding", "walking", "flying", "seeing"]
Hand = Literal["right hand", "left hand"]
Status = Literal["unhurt", "hurt", "incapacitated", "permanent"]
HANDS: tuple[Hand, ...] = get_args(Hand)
Damage = Annotated[int, FieldSpec("Damage", low=0, high=10**9)]


@dataclass(frozen=True, kw_only=True)
class BodyLocation(Checked):
    """A place where a body can be hit.

    Its `part` says which armour covers it, and which house rules give its share of HP and its aim modifier where
    it has none of its own. Damage passes from it to its `parent`, or with none to general damage.
    """

    name: Name
    part: Annotated[Part, FieldSpec("Counts as")]
    parent: Annotated[str, FieldSpec("Part of")] = ""
    use: Annotated[Use, FieldSpec("Used for")] = "nothing"
    share: Annotated[int | None, FieldSpec("Share of HP", low=1, high=100, unit="%")] = None
    aim: Annotated[int | None, FieldSpec("AT to aim at it")] = None
    dr: Annotated[int, FieldSpec("Natural DR", low=0)] = 0

    @property
    def is_general(self) -> bool:
        """Whether all damage to it is general damage, as for the body and the head."""
        return self.part in ("body", "head")


@dataclass(frozen=True, kw_only=True)
class Body(Entry):
    """A kind of body, as its hit locations.

    Its `figure` is the built-in body whose drawing it uses. A location is drawn if that body has one of its name.
    """

    noun = "body"
    plural = "Bodies"

    kind: Literal["body"] = "body"
    figure: Annotated[
        Figure, FieldSpec("Drawn as", "Locations that the drawing lacks are listed beside it.")
    ] = "human"
    locations: Annotated[tuple[BodyLocation, ...], FieldSpec("Locations")]

    def find(self, name: Location) -> BodyLocation | None:
        """The location of that name, or None."""
        return next((location for location in self.locations if location.name == name), None)

    def location(self, name: Location) -> BodyLocation:
        """The location of that name, or with no name the body itself. Raises Refusal if there is none."""
        if location := self.find(name or "body"):
            return location
        names = ", ".join(location.name for location in self.locations)
        raise Refusal(f"“{name}” is not a location: choose from {names}.")


HUMAN = Body(
    id="human",
    name="Human",
    locations=(
        BodyLocation(name="body", part="body"),
        BodyLocation(name="head", part="head"),
        BodyLocation(name="right arm", part="arm"),
        BodyLocation(name="left arm", part="arm"),
        BodyLocation(name="right hand", part="hand", parent="right arm", use="holding"),
        BodyLocation(name="left hand", part="hand", parent="left arm", use="holding"),
        BodyLocation(name="right leg", part="leg"),
        BodyLocation(name="left leg", part="leg"),
        BodyLocation(name="right foot", part="foot", parent="right leg", use="walking"),
        BodyLocation(name="left foot", part="foot", parent="left leg", use="walking"),
        BodyLocation(name="right eye", part="eye", use="seeing"),
        BodyLocation(name="left eye", part="eye", use="seeing"),
    ),
)
HUMAN_LOCATIONS = tuple(location.name for location in HUMAN.locations)


@dataclass(frozen=True, kw_only=True)
class Injury(Checked):
    """The damage that one location has taken."""

    location: Location
    damage: Damage = 0
    permanent: bool = False


@dataclass(frozen=True, kw_only=True)
class Wounds(Checked):
    """All the damage that someone has taken.

    `fainted` is a failed health roll. `dead` is kept, so that more HP later revive no one.
    """

    general: Damage = 0
    injuries: tuple[Injury, ...] = ()
    fainted: bool = False
    dead: bool = False

    def at(self, location: Location) -> Injury:
        """The injury to one location, which has no damage if it is unhurt."""
        for injury in self.injuries:
            if injury.location == location:
                return injury
        return Injury(location=location)

    def with_injury(self, injury: Injury) -> "Wounds":
        """The wounds with this injury in place of whatever its location had."""
        injuries = [one for one in self.injuries if one.location != injury.location]
        if injury.damage or injury.permanent:
            injuries.append(injury)
        return self.but(injuries=tuple(sorted(injuries, key=_in_order)))


def _in_order(injury: Injury) -> tuple[int, str]:
    """A key for a fixed order, so that the same wounds are equal however they came about."""
    if injury.location in HUMAN_LOCATIONS:
        return HUMAN_LOCATIONS.index(injury.location), injury.location
    return len(HUMAN_LOCATIONS), injury.location
