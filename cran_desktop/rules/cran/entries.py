"""The lists of a CRAN campaign that a character learns from: abilities, skills, tasks and spells."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self, get_args

from cran_desktop.rules.model.fields import Checked, Column
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Effect, TimeUnit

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
# What an Effect can change. Capacity is in kg; "tasks" and "spells" add to those rolls' targets.
STATS = (
    *("AT", "DEF", "damage", "DR", "immunity", "HP", "Move", "initiative", "defences"),
    *("recovery", "capacity", "tasks", "spells", *ATTRIBUTES),
)
MAX_LEVEL = 80  # The rules have no top level; this one already costs 5 million million exp.
SKILL_KINDS = ("style", "college", "skill")

Difficulty = Annotated[Literal["easy", "average", "hard"], Column("Difficulty")]
Minimum = Annotated[int, Column("Minimum level", low=0, high=MAX_LEVEL)]
Effects = Annotated[tuple[Effect, ...], Column("Effects")]


@dataclass(frozen=True, kw_only=True)
class Ability(Entry):
    noun, plural = "special ability", "Special abilities"

    kind: Literal["ability"] = "ability"
    cost: Annotated[int, Column("Cost", "Negative for a disadvantage.", unit="chp")] = 0
    effects: Effects = ()


@dataclass(frozen=True, kw_only=True)
class Learnable(Entry):
    """Any of the three types of skill."""

    noun, plural = "skill", "Skills"


@dataclass(frozen=True, kw_only=True)
class Skill(Learnable):
    kind: Literal["skill"] = "skill"


@dataclass(frozen=True, kw_only=True)
class College(Learnable):
    noun, plural = "college", "Colleges"

    kind: Literal["college"] = "college"


@dataclass(frozen=True, kw_only=True)
class Style(Learnable):
    noun, plural = "fighting style", "Fighting styles"

    kind: Literal["style"] = "style"
    weapons: Annotated[tuple[str, ...], Column("Weapons covered", refers=("weapon",))] = ()
    unarmed: Annotated[bool, Column("Unarmed", "Strikes and parries with bare hands.")] = False
    shield: Annotated[bool, Column("Shield", "Blocks at the style's level.")] = False
    two_handed: Annotated[bool, Column("Two-handed", "Covers those of its weapons that need both hands.")] = (
        False
    )
    thrown: Annotated[bool, Column("Thrown", "Covers throwing its weapons.")] = False
    damage_rate: Annotated[int, Column("Levels per +1 damage", "0 for no bonus.", low=0, high=100)] = 2


@dataclass(frozen=True, kw_only=True)
class Approach(Checked):
    """How hard a task is with one skill. With no skill, anyone tries it at level 0."""

    skill: Annotated[str, Column("Skill", refers=SKILL_KINDS)] = ""
    difficulty: Difficulty = "average"
    minimum: Minimum = 0


@dataclass(frozen=True, kw_only=True)
class Task(Entry):
    noun, plural = "task", "Tasks"

    kind: Literal["task"] = "task"
    nature: Annotated[Literal["physical", "mental"], Column("Nature", "Physical uses AG, mental IQ.")] = (
        "physical"
    )
    approaches: Annotated[tuple[Approach, ...], Column("Skills")] = ()


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    """An `improvised` one was made up on the spot, and is offered only once the GM keeps it."""

    noun, plural = "spell", "Spells"

    kind: Literal["spell"] = "spell"
    college: Annotated[str, Column("College", required=True, refers=("college",))]
    difficulty: Difficulty = "average"
    minimum: Minimum = 0
    nature: Annotated[Literal["mental", "physical"], Column("Nature", "Mental uses IQ, physical AG.")] = (
        "mental"
    )
    casting_time: Annotated[int, Column("Casting time", low=1, unit="turns")] = 1
    range: Annotated[float, Column("Range", "0 for touch or oneself.", 0, 10_000_000, unit="m")] = 0
    duration: Annotated[int, Column("Duration", "0 for a spell that is over at once.", low=0)] = 0
    duration_unit: Annotated[TimeUnit, Column("Duration unit")] = "turns"
    resistance: Annotated[Attribute | None, Column("Resisted by")] = None
    damage: Annotated[str, Column("Damage", dice=True)] = ""
    damage_type: Annotated[str, Column("Damage type", "Such as fire.")] = ""
    ignores_dr: Annotated[bool, Column("Ignores DR")] = False
    healing: Annotated[str, Column("Healing", dice=True)] = ""
    effects: Effects = ()
    improvised: bool = False

    @property
    def offered(self) -> bool:
        return not (self.retired or self.improvised)

    @property
    def is_hostile(self) -> bool:
        return bool(
            self.damage or self.resistance or (self.effects and all(one.amount < 0 for one in self.effects))
        )

    def brought_back(self) -> Self:
        return replace(self, retired=False, improvised=False)

    @property
    def approach(self) -> Approach:
        return Approach(skill=self.college, difficulty=self.difficulty, minimum=self.minimum)
