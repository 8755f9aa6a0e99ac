"""The things of a CRAN campaign, and one of them as a character carries it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.cran.body import Part
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.model.area import OptionalArea
from cran_desktop.rules.model.effects import Effect, NeedsWound, WeaponEffects
from cran_desktop.rules.model.fields import FieldSpec, MaxRange, Reach
from cran_desktop.rules.model.items import UNNAMED_WEAPON, BaseItem, PlainGear, Thing

Place = Literal["right hand", "left hand", "worn", "pack", "dropped", "stored"]
ItemHP = Annotated[int, FieldSpec("HP", "One blow of this much shatters it; 0 if nothing can.", low=0)]


@dataclass(frozen=True, kw_only=True)
class Weapon(Thing):
    """A weapon. One with an area is a missile weapon, and so is one with a range unless it is `thrown`."""

    noun = "weapon"
    plural = "Weapons"

    kind: Literal["weapon"] = "weapon"
    damage: Annotated[str, FieldSpec("Damage", dice=True, required=True)]
    min_st: Annotated[int, FieldSpec("Min ST", low=0)] = 0
    max_damage: Annotated[int | None, FieldSpec("Max damage", "Empty for no maximum.", low=0)] = None
    hp: ItemHP = 0
    speed: Annotated[int, FieldSpec("Speed", "A missile's speed divides the defender's base DEF.", low=1)] = 1
    reach: Reach = USUAL_REACH
    max_range: MaxRange = 0
    area: OptionalArea = None
    thrown: Annotated[bool, FieldSpec("Thrown", "Fights in melee, and can be thrown to its range.")] = False
    two_handed: Annotated[bool, FieldSpec("Two-handed")] = False
    adds_st: Annotated[bool, FieldSpec("Adds ST")] = True
    load_turns: Annotated[int, FieldSpec("Turns to load", low=0)] = 0
    ammunition: Annotated[str, FieldSpec("Ammunition", refers=("gear",))] = ""
    damage_type: Annotated[str, FieldSpec("Damage type", "Such as fire.")] = ""
    recharge: Annotated[
        int,
        FieldSpec(
            "Recharge", "How many of its owner's turns go by before it is ready again.", low=0, unit="turns"
        ),
    ] = 0
    routine: Annotated[
        int,
        FieldSpec(
            "Attacks in a routine", "Such as 1 for a bite and 2 for claws: all are made in one turn.", 0, 10
        ),
    ] = 0
    belongs_to: Annotated[
        str, FieldSpec("Belongs to", "The location with which a natural weapon is lost, such as tail.")
    ] = ""
    natural: Annotated[bool, FieldSpec("Natural", "Teeth, claws or breath: it needs no hand.")] = False
    effects: WeaponEffects = ()
    effects_need_wound: NeedsWound = False

    @property
    def traits(self) -> list[str]:
        """Its place in a routine, its recharge and its location, each in a few words."""
        traits = []
        if self.routine:
            traits.append(f"{self.routine} in a routine")
        if self.recharge:
            traits.append(f"recharge {self.recharge}")
        if self.natural and self.belongs_to:
            traits.append(f"belongs to the {self.belongs_to}")
        return traits

    @property
    def is_melee(self) -> bool:
        """Whether it can be used hand to hand."""
        return not self.area and (self.thrown or not self.max_range)

    @property
    def is_used_up(self) -> bool:
        """Whether each attack leaves one fewer: what is thrown and bursts cannot be picked up again."""
        return self.thrown and self.area is not None

    @property
    def on_hit(self) -> tuple[tuple[Effect, ...], bool]:
        return self.effects, self.effects_need_wound

    @property
    def is_harmless(self) -> bool:
        """Whether it is only for its effects or its area, as a net is. Nothing then adds to its damage of 0."""
        return bool(self.effects or self.area) and parse_dice(self.damage) == Dice(())

    @property
    def is_part_of_body(self) -> bool:
        return self.natural or self.name == UNNAMED_WEAPON


@dataclass(frozen=True, kw_only=True)
class Shield(Thing):
    """A shield. Its PR is how many results above 10 strike it and not its bearer."""

    noun = "shield"
    plural = "Shields"

    kind: Literal["shield"] = "shield"
    pr: Annotated[int, FieldSpec("PR", low=0, high=100)] = 1
    hp: ItemHP = 0


@dataclass(frozen=True, kw_only=True)
class Armour(Thing):
    """Armour, whose DR comes off the damage to each part that it covers."""

    noun = "armour"
    plural = "Armour"

    kind: Literal["armour"] = "armour"
    dr: Annotated[int, FieldSpec("DR", low=0)] = 1
    covers: Annotated[tuple[Part, ...], FieldSpec("Covers")] = ("body", "arm", "leg")


@dataclass(frozen=True, kw_only=True)
class Gear(PlainGear):
    """A thing that is neither weapon nor armour."""

    kind: Literal["gear"] = "gear"


@dataclass(frozen=True, kw_only=True)
class Item(BaseItem):
    """Something that a CRAN character has, and where."""

    entry: Annotated[str, FieldSpec("Item", refers=("weapon", "shield", "armour", "gear"))] = ""
    own: Weapon | Shield | Armour | Gear | None = None
    place: Place = "pack"
    shattered: bool = False
    turns_to_load: Annotated[int, FieldSpec("Turns to load", low=0)] = 0
    # The turns of its owner's that must begin before it is ready.
    recharging: Annotated[int, FieldSpec("Recharging", low=0, high=1001)] = 0

    @property
    def in_use(self) -> bool:
        return self.place in ("right hand", "left hand", "worn")

    @property
    def is_left_behind(self) -> bool:
        return self.place in ("dropped", "stored")

    @property
    def is_ruined(self) -> bool:
        return self.shattered

    def stowed(self, container: Self | None = None) -> Self:
        place = container.place if container and container.is_left_behind else "pack"
        return replace(super().stowed(container), place=place)
