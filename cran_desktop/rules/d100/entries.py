"""The lists of a d100 campaign."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.model.area import OptionalArea
from cran_desktop.rules.model.effects import Effect, NeedsWound, SuccessEffects, UsedUp, WeaponEffects
from cran_desktop.rules.model.fields import (
    Checked,
    CoverAboard,
    FieldSpec,
    MaxRange,
    Reach,
    Size,
)
from cran_desktop.rules.model.items import UNNAMED_WEAPON, PlainGear, Thing
from cran_desktop.rules.model.records import Entry

# "Tenth" is shown under the name that the GM gives it, and not at all until then.
Characteristic = Literal[
    "Agility",
    "Dexterity",
    "Empathy",
    "Endurance",
    "Knowledge",
    "Perception",
    "Reflexes",
    "Strength",
    "Willpower",
    "Tenth",
]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
# What a Modifier can change.
STATS = ("rolls", "attack", "defence", "armour", *CHARACTERISTICS)

SkillId = Annotated[str, FieldSpec("Skill", required=True, refers=("skill",))]
Speciality = Annotated[str, FieldSpec("Speciality", "Such as a language. Empty lets the player choose.")]
Speed = Annotated[int, FieldSpec("Speed", "0 for what does not move.", 0, 100_000, unit="km/h")]
ArmourPoints = Annotated[int, FieldSpec("Armour", low=0, high=100_000)]


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    """A skill, whose rating follows the characteristic that is its `aptitude`."""

    noun = "skill"
    plural = "Skills"

    kind: Literal["skill"] = "skill"
    aptitude: Annotated[Characteristic, FieldSpec("Aptitude")] = "Knowledge"
    category: Annotated[str, FieldSpec("Category")] = ""
    specialised: Annotated[
        bool, FieldSpec("Has specialities", "Each, like a language, is its own rating.")
    ] = False
    defends: Annotated[
        Literal["no", "always", "with its weapon"], FieldSpec("Resists melee", "Dodge and Punch always can.")
    ] = "no"
    effects: SuccessEffects = ()


@dataclass(frozen=True, kw_only=True)
class Grant(Checked):
    """The points that a culture gives to one skill."""

    skill: SkillId
    speciality: Speciality = ""
    points: Annotated[int, FieldSpec("Points")] = 30


@dataclass(frozen=True, kw_only=True)
class Culture(Entry):
    """An upbringing: a native language, and points in the skills that everyone there learns."""

    noun = "culture"
    plural = "Cultures"

    kind: Literal["culture"] = "culture"
    language_skill: Annotated[str, FieldSpec("Language skill", refers=("skill",))] = "language"
    language: Annotated[str, FieldSpec("Usual language")] = ""
    language_points: Annotated[int, FieldSpec("Native language bonus")] = 50
    grants: Annotated[tuple[Grant, ...], FieldSpec("Skills")] = ()


@dataclass(frozen=True, kw_only=True)
class Career(Entry):
    """A career, each term of which gives points to its skills."""

    noun = "career"
    plural = "Careers"

    kind: Literal["career"] = "career"
    skills: Annotated[
        tuple[str, ...], FieldSpec("Skills", "In order: the first gains most from a term.", refers=("skill",))
    ] = ()


@dataclass(frozen=True, kw_only=True)
class Weapon(Thing):
    """A weapon. One with a range is shot or thrown, and cannot be resisted."""

    noun = "weapon"
    plural = "Weapons"

    kind: Literal["weapon"] = "weapon"
    skill: Annotated[str, FieldSpec("Skill", refers=("skill",))] = ""
    to_hit: Annotated[int, FieldSpec("To hit")] = 0
    damage: Annotated[str, FieldSpec("Damage", "Some d10s and one other die.", dice=True, required=True)]
    reach: Reach = USUAL_REACH
    max_range: MaxRange = 0
    magazine: Annotated[
        int, FieldSpec("Magazine", "The rounds that it holds. With 0, they are not counted.", 0, 100_000)
    ] = 0
    burst: Annotated[int, FieldSpec("Burst", "The rounds in a burst. 0 if it has none.", 0, 100)] = 0
    ammunition: Annotated[
        str,
        FieldSpec("Ammunition", "Each reload uses one. With none, reloads never run out.", refers=("gear",)),
    ] = ""
    area: OptionalArea = None
    used_up: UsedUp = False
    natural: Annotated[bool, FieldSpec("Natural", "Teeth or claws: it cannot be taken as loot.")] = False
    effects: WeaponEffects = ()
    effects_need_wound: NeedsWound = False

    @property
    def fires_bursts(self) -> bool:
        return bool(self.max_range) and self.burst > 1 and not self.area

    @property
    def is_shot(self) -> bool:
        """Whether it is shot or thrown. A cone or a line is, though it needs no range."""
        return bool(self.max_range or self.area)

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
class Armour(Thing):
    """Armour, whose points come off each blow."""

    noun = "armour"
    plural = "Armour"

    kind: Literal["armour"] = "armour"
    armour: ArmourPoints = 4


@dataclass(frozen=True, kw_only=True)
class Gear(PlainGear):
    """A thing that is neither weapon nor armour."""

    kind: Literal["gear"] = "gear"


@dataclass(frozen=True, kw_only=True)
class Structure(Entry):
    """A vehicle or object, which breaks when its damage reaches its `structure`."""

    noun = "vehicle or object"
    plural = "Vehicles and objects"

    kind: Literal["object"] = "object"
    structure: Annotated[int, FieldSpec("Structure", low=1, high=1_000_000)] = 40
    armour: ArmourPoints = 0
    size: Size = 2
    speed: Speed = 0
    cover: CoverAboard = "none"
