"""A d100 character, foe or object as it is stored. Everything else about it is worked out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from cran_desktop.rules.d100.entries import Armour, Characteristic, Gear, SkillId, Speciality, Weapon
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.items import BaseItem, Thing
from cran_desktop.rules.model.sheet import Sheet

Activity = Literal["work", "tuition", "danger"]
DAYS_A_YEAR = 365
_POINTS = FieldSpec("A characteristic's points", low=-1000, high=1000)
_HOURS = FieldSpec("Hours", low=0, high=10**9)


@dataclass(frozen=True, kw_only=True)
class CareerTerm(Checked):
    """One term of a career. `specialities` are the player's choices for its skills that have them."""

    career: Annotated[str, FieldSpec("Career", required=True, refers=("career",))]
    specialities: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Practice(Checked):
    """What play has added to one rating: points, hours towards the next, and whether it was just used."""

    skill: SkillId
    speciality: Speciality = ""
    points: Annotated[int, FieldSpec("Experience")] = 0
    edit: Annotated[int, FieldSpec("The GM's change")] = 0
    hours: Mapping[Activity, int] = field(default_factory=dict, hash=False)
    used: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for hours in self.hours.values():
            _HOURS.check(hours)

    @property
    def key(self) -> tuple[str, str]:
        return self.skill, self.speciality


@dataclass(frozen=True, kw_only=True)
class Item(BaseItem):
    """Something that a d100 character has. Ready means held or worn."""

    entry: Annotated[str, FieldSpec("Item", refers=("weapon", "armour", "gear"))] = ""
    own: Weapon | Armour | Gear | None = None
    ready: bool = False
    dropped: bool = False  # Knocked from its owner's hand in a fight.
    armour_lost: Annotated[int, FieldSpec("Armour lost", low=0, high=100_000)] = 0
    fired: Annotated[int, FieldSpec("Rounds fired", low=0, high=100_000)] = 0  # Since it was last loaded.

    @property
    def in_use(self) -> bool:
        return self.ready

    @property
    def is_left_behind(self) -> bool:
        return self.dropped and not self.ready

    def stowed(self, container: Self | None = None) -> Self:
        return replace(super().stowed(container), ready=False, dropped=False)

    def with_own(self, thing: Thing) -> Self:
        """The numbers keep the id of the entry that the item was, and so are as secret as that is."""
        origin = self.own.id if self.own else self.entry
        return replace(super().with_own(replace(thing, id=origin)), entry="")


@dataclass(frozen=True, kw_only=True)
class Character(Sheet):
    """A d100 character, foe or object.

    A characteristic is its base, its d10 in `rolls`, the player's `points` and the GM's `edits`, less aging.

    A foe can instead be given finished numbers: `scores` (50 where none is given), `attack` and `defence`.
    """

    rolls: Mapping[Characteristic, int] = field(default_factory=dict, hash=False)
    points: Mapping[Characteristic, int] = field(default_factory=dict, hash=False)
    edits: Mapping[Characteristic, int] = field(default_factory=dict, hash=False)
    culture: Annotated[str, FieldSpec("Culture", refers=("culture",))] = ""
    language: Annotated[str, FieldSpec("Native language")] = ""
    culture_specialities: Mapping[str, str] = field(default_factory=dict, hash=False)
    terms: tuple[CareerTerm, ...] = ()
    years_since: Annotated[int, FieldSpec("Years since the last term", low=0)] = 0
    days_since: Annotated[int, FieldSpec("Days towards the next year", low=0, high=DAYS_A_YEAR - 1)] = 0
    practice: tuple[Practice, ...] = ()
    items: tuple[Item, ...] = ()
    damage: Annotated[int, FieldSpec("Damage", low=0, high=10**9)] = 0
    treated: Annotated[int, FieldSpec("Damage left after first aid", low=0, high=10**9)] = 0
    dead: bool = False
    armour_lost: Annotated[int, FieldSpec("Natural armour lost", low=0, high=10**9)] = 0

    scores: Mapping[Characteristic, int] | None = field(default=None, hash=False)
    attack: Annotated[int | None, FieldSpec("Attack rating")] = None
    defence: Annotated[int | None, FieldSpec("Defence rating")] = None
    armour: Annotated[int, FieldSpec("Natural armour", low=0, high=100_000)] = 0
    structure: Annotated[int, FieldSpec("Structure", low=1, high=1_000_000)] = 1
    speed: Annotated[int | None, FieldSpec("Top speed", low=0, high=100_000, unit="km/h")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for numbers in (self.rolls, self.points, self.edits, self.scores or {}):
            for number in numbers.values():
                _POINTS.check(number)

    def practice_of(self, skill: str, speciality: str = "") -> Practice:
        """What play has added to one rating, which may be nothing yet."""
        for practice in self.practice:
            if practice.key == (skill, speciality):
                return practice
        return Practice(skill=skill, speciality=speciality)

    def with_practice(self, practice: Practice) -> "Character":
        """The character with this in place of what they had for the same rating."""
        others = (one for one in self.practice if one.key != practice.key)
        return replace(self, practice=tuple(sorted((*others, practice), key=lambda one: one.key)))

    def without_traces_of(self, entry_ids: Collection[str]) -> "Character":
        """A skill that was only rolled has a row of practice, with nothing gained."""
        kept = (
            one
            for one in self.practice
            if one.skill not in entry_ids or one.points or one.edit or any(one.hours.values())
        )
        return replace(super().without_traces_of(entry_ids), practice=tuple(kept))
