"""Bodies with their hit locations, and the record of the damage that they have taken."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name
from cran_desktop.rules.model.records import Entry

Location = str  # The name of one of a body's locations, under which its wounds are stored.
Part = Literal["body", "head", "arm", "hand", "leg", "foot", "eye", "wing", "tail"]
BodyShape = Literal["human", "four legs", "winged", "bird", "eight legs", "serpent", "formless"]
Figure = Literal[BodyShape, "horse", "swarm"]  # Each shape has a drawing, and two have a second.
Use = Literal["nothing", "holding", "walking", "flying", "seeing"]
Hand = Literal["right hand", "left hand"]
Status = Literal["unhurt", "hurt", "incapacitated", "permanent"]
HANDS: tuple[Hand, ...] = get_args(Hand)
MAX_LOCATIONS = 60
TRUNK = "body"  # Every body has it: blows that are not aimed land there.
Damage = Annotated[int, FieldSpec("Damage", low=0, high=10**9)]


@dataclass(frozen=True, kw_only=True)
class BodyLocation(Checked):
    """A place where a body can be hit.

    Its `part` says which armour covers it, and which house rules give its share of HP and its aim modifier where
    it has none of its own. Damage passes from it to its `parent`, or with none to general damage.
    """

    name: Name
    part: Annotated[
        Part, FieldSpec("Counts as", "Says which armour covers it. Body and head take general damage.")
    ]
    parent: Annotated[str, FieldSpec("Part of", "Its damage passes on to that, and it is lost with it.")] = ""
    use: Annotated[Use, FieldSpec("Used for")] = "nothing"
    share: Annotated[
        int | None,
        FieldSpec("Share of HP", "Empty for the house rule of what it counts as.", low=1, high=100, unit="%"),
    ] = None
    aim: Annotated[
        int | None, FieldSpec("AT to aim at it", "Empty for the house rule of what it counts as.")
    ] = None
    dr: Annotated[int, FieldSpec("Natural DR", "Adds to the sheet's own. Negative for a soft spot.")] = 0

    @property
    def is_general(self) -> bool:
        """Whether all damage to it is general damage, as for the body and the head."""
        return self.part in ("body", "head")


@dataclass(frozen=True, kw_only=True)
class Body(Entry):
    """A kind of body, as its hit locations.

    Its `figure` names its drawing. A location is drawn if the drawing has one of its name.
    """

    noun = "body"
    plural = "Bodies"

    kind: Literal["body"] = "body"
    figure: Annotated[
        Figure, FieldSpec("Drawn as", "Locations that the drawing lacks are listed beside it.")
    ] = "human"
    most_damage: Annotated[
        int | None,
        FieldSpec(
            "Most damage from a blow", "1 for a swarm. What has an area does all of its damage.", low=0
        ),
    ] = None
    locations: Annotated[tuple[BodyLocation, ...], FieldSpec("Locations")] = (
        BodyLocation(name=TRUNK, part="body"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.locations) > MAX_LOCATIONS:
            raise Refusal(f"A body may have at most {MAX_LOCATIONS} locations.")
        for name, count in Counter(one.name.casefold() for one in self.locations).items():
            if count > 1:
                raise Refusal(f"Two locations are called “{name}”: each needs a name of its own.")
        trunk = self.find(TRUNK)
        if trunk is None or trunk.part != "body" or trunk.parent:
            raise Refusal(
                "Blows that are not aimed need a location called “body”, which counts as body and is part of nothing."
            )
        for location in self.locations:
            self._check_parents(location)

    def _check_parents(self, location: BodyLocation) -> None:
        """Raises Refusal unless damage that passes on from the location comes to an end."""
        chain = [location.name]
        while location.parent:
            parent = self.find(location.parent)
            if parent is None:
                raise Refusal(
                    f"“{location.name}” is part of “{location.parent}”, and there is no such location."
                )
            if parent.name in chain:
                circle = " → ".join([*chain[chain.index(parent.name) :], parent.name])
                raise Refusal(
                    f"A location cannot be part of itself, and these go round in a circle: {circle}."
                )
            chain.append(parent.name)
            location = parent

    @property
    def hands(self) -> dict[Hand, Location]:
        """What serves as each hand: the location of its name, or else the next that is used for holding."""
        holding = [one.name for one in self.locations if one.use == "holding"]
        others = (name for name in holding if name not in HANDS)
        found = {hand: hand if hand in holding else next(others, "") for hand in HANDS}
        return {hand: name for hand, name in found.items() if name}

    def find(self, name: Location) -> BodyLocation | None:
        """The location of that name, or None."""
        return next((location for location in self.locations if location.name == name), None)

    def location(self, name: Location) -> BodyLocation:
        """The location of that name, or with no name the body itself. Raises Refusal if there is none."""
        if location := self.find(name or TRUNK):
            return location
        names = ", ".join(location.name for location in self.locations)
        raise Refusal(f"“{name}” is not a location: choose from {names}.")


HUMAN = Body(
    id="human",
    name="Human",
    description="Anyone with two arms and two legs. A sheet that names no body has this one.",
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
# For forms, which name the human where a sheet names no body.
BodyId = Annotated[
    str,
    FieldSpec(
        "Body", "Where it can be hit. With no hands it holds nothing.", required=True, refers=("body",)
    ),
]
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
