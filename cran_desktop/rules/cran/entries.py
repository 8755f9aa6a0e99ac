"""The lists of a CRAN campaign that a character learns from: abilities, skills, tasks and spells."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self, get_args

from cran_desktop.rules.model.area import OptionalArea
from cran_desktop.rules.model.effects import (
    Effect,
    Modifier,
    SuccessEffects,
    TimeUnit,
    are_hostile,
    effects_spec,
)
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.records import Entry

Attribute = Literal["ST", "AG", "IQ", "HT", "END", "WIL", "CHA", "PER"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
PRIMARY = ("ST", "AG", "IQ")
ATTRIBUTE_NAMES: dict[str, str] = {
    "ST": "Strength",
    "AG": "Agility",
    "IQ": "Intelligence",
    "HT": "Health",
    "END": "Endurance",
    "WIL": "Willpower",
    "CHA": "Charisma",
    "PER": "Perception",
}
# What a Modifier can change. Capacity is in kg; "tasks" and "spells" add to those rolls' targets.
STATS = (
    "AT",
    "DEF",
    "damage",
    "DR",
    "immunity",
    "HP",
    "Move",
    "initiative",
    "defences",
    "recovery",
    "capacity",
    "tasks",
    "spells",
    *ATTRIBUTES,
)
MAX_LEVEL = 80  # The rules have no top level; this one already costs 5 million million exp.
SKILL_KINDS = ("style", "college", "skill")

Difficulty = Annotated[Literal["easy", "average", "hard"], FieldSpec("Difficulty")]
Minimum = Annotated[int, FieldSpec("Minimum level", low=0, high=MAX_LEVEL)]
Effects = Annotated[tuple[Modifier, ...], FieldSpec("Effects")]


@dataclass(frozen=True, kw_only=True)
class Ability(Entry):
    """A special ability, bought with chp at creation. A disadvantage refunds them."""

    noun = "special ability"
    plural = "Special abilities"

    kind: Literal["ability"] = "ability"
    cost: Annotated[int, FieldSpec("Cost", "Negative for a disadvantage.", unit="chp")] = 0
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Learnable(Entry):
    """Any of the three types of skill."""

    noun = "skill"
    plural = "Skills"


@dataclass(frozen=True, kw_only=True)
class Skill(Learnable):
    """A skill that is used for tasks alone."""

    kind: Literal["skill"] = "skill"


@dataclass(frozen=True, kw_only=True)
class College(Learnable):
    """A college of magic: the skill with which its spells are cast."""

    noun = "college"
    plural = "Colleges"

    kind: Literal["college"] = "college"


@dataclass(frozen=True, kw_only=True)
class Style(Learnable):
    """A fighting style: the skill that gives AT, DEF and damage with the weapons that it covers."""

    noun = "fighting style"
    plural = "Fighting styles"

    kind: Literal["style"] = "style"
    weapons: Annotated[tuple[str, ...], FieldSpec("Weapons covered", refers=("weapon",))] = ()
    unarmed: Annotated[bool, FieldSpec("Unarmed", "Strikes and parries with bare hands.")] = False
    shield: Annotated[bool, FieldSpec("Shield", "Blocks at the style's level.")] = False
    two_handed: Annotated[
        bool, FieldSpec("Two-handed", "Covers those of its weapons that need both hands.")
    ] = False
    thrown: Annotated[bool, FieldSpec("Thrown", "Covers throwing its weapons.")] = False
    damage_rate: Annotated[int, FieldSpec("Levels per +1 damage", "0 for no bonus.", low=0, high=100)] = 2


@dataclass(frozen=True, kw_only=True)
class Approach(Checked):
    """How hard a task is with one skill. With no skill, anyone tries it at level 0."""

    skill: Annotated[str, FieldSpec("Skill", refers=SKILL_KINDS)] = ""
    difficulty: Difficulty = "average"
    minimum: Minimum = 0


@dataclass(frozen=True, kw_only=True)
class Task(Entry):
    """Something to roll for, with each skill that it can be tried with."""

    noun = "task"
    plural = "Tasks"

    kind: Literal["task"] = "task"
    nature: Annotated[Literal["physical", "mental"], FieldSpec("Nature", "Physical uses AG, mental IQ.")] = (
        "physical"
    )
    approaches: Annotated[tuple[Approach, ...], FieldSpec("Skills")] = ()
    effects: SuccessEffects = ()


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    """A task of a college, with a casting time, a range, and what it does.

    An `improvised` one was made up on the spot, and is offered only once the GM keeps it.
    """

    noun = "spell"
    plural = "Spells"

    kind: Literal["spell"] = "spell"
    college: Annotated[str, FieldSpec("College", required=True, refers=("college",))]
    difficulty: Difficulty = "average"
    minimum: Minimum = 0
    nature: Annotated[Literal["mental", "physical"], FieldSpec("Nature", "Mental uses IQ, physical AG.")] = (
        "mental"
    )
    casting_time: Annotated[int, FieldSpec("Casting time", low=1, unit="turns")] = 1
    range: Annotated[float, FieldSpec("Range", "0 for touch or oneself.", 0, 10_000_000, unit="m")] = 0
    area: OptionalArea = None
    duration: Annotated[int, FieldSpec("Duration", "0 for a spell that is over at once.", low=0)] = 0
    duration_unit: Annotated[TimeUnit, FieldSpec("Duration unit")] = "turns"
    resistance: Annotated[Attribute | None, FieldSpec("Resisted by")] = None
    damage: Annotated[str, FieldSpec("Damage", dice=True)] = ""
    damage_type: Annotated[str, FieldSpec("Damage type", "Such as fire.")] = ""
    ignores_dr: Annotated[bool, FieldSpec("Ignores DR")] = False
    healing: Annotated[str, FieldSpec("Healing", dice=True)] = ""
    effects: Effects = ()
    more_effects: Annotated[
        tuple[Effect, ...], effects_spec("What else it does", "Such as causing or ending a condition.")
    ] = ()
    improvised: bool = False

    @property
    def offered(self) -> bool:
        return not (self.retired or self.improvised)

    @property
    def is_hostile(self) -> bool:
        """Whether it is meant for an enemy: it does damage, can be resisted, or has only penalties."""
        if self.damage or self.resistance or are_hostile(self.more_effects):
            return True
        return bool(self.effects) and all(one.amount < 0 for one in self.effects)

    def restored(self) -> Self:
        return replace(self, retired=False, improvised=False)

    @property
    def approach(self) -> Approach:
        """The spell as a way to try a task."""
        return Approach(skill=self.college, difficulty=self.difficulty, minimum=self.minimum)
