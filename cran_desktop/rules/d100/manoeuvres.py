"""The lists of a d100 campaign that shape a turn: manoeuvres and situations."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.model.effects import LargestTarget, NoDamage, WeaponEffects
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry

Deed = Literal["attack", "melee attack", "burst", "aim", "ready", "first aid", "nothing"]
Movement = Literal["none", "walk", "half", "full"]


@dataclass(frozen=True, kw_only=True)
class Manoeuvre(Entry):
    """What a combatant spends a turn on, with what it adds to their roll, and to resisting until their next."""

    noun = "manoeuvre"
    plural = "Manoeuvres"
    ordered = True

    kind: Literal["manoeuvre"] = "manoeuvre"
    action: Annotated[Deed, FieldSpec("Action")] = "attack"
    to_hit: Annotated[int, FieldSpec("To the roll")] = 0
    defence: Annotated[int, FieldSpec("To resisting", "Against melee, until one's next turn.")] = 0
    movement: Annotated[Movement, FieldSpec("Movement", "Half and full are of the run.")] = "half"
    skill: Annotated[
        str,
        FieldSpec(
            "Skill",
            "For first aid or a grapple. With none chosen, it is First aid or Grapple.",
            refers=("skill",),
        ),
    ] = ""
    effects: WeaponEffects = ()
    no_damage: NoDamage = False
    largest: LargestTarget = 0

    @property
    def attacks(self) -> bool:
        return self.action in ("attack", "melee attack", "burst")


@dataclass(frozen=True, kw_only=True)
class Situation(Entry):
    """A circumstance such as cover or darkness, with what it adds to attacks by its bearer and against them.

    It can stay on a combatant or be a zone's. If its numbers are all on one side, it can be ticked for one attack.
    """

    noun = "situation"
    plural = "Situations"
    ordered = True

    kind: Literal["situation"] = "situation"
    blows_by: Annotated[int, FieldSpec("Own blows", "Added to the bearer's melee attacks.")] = 0
    shots_by: Annotated[int, FieldSpec("Own shots", "Added to the bearer's shots.")] = 0
    blows_against: Annotated[int, FieldSpec("Blows against", "Added to melee attacks on the bearer.")] = 0
    shots_against: Annotated[int, FieldSpec("Shots against", "Added to shots at the bearer.")] = 0
    cover: Annotated[bool, FieldSpec("Cover", "Of several covers, only the best counts.")] = False
    helpless: Annotated[bool, FieldSpec("Helpless", "The bearer resists melee with 0.")] = False
    ended_by_ready: Annotated[bool, FieldSpec("Ended by Ready", "As standing up ends being prone.")] = False

    def by(self, is_shot: bool) -> int:
        """What it adds to an attack that its bearer makes."""
        return self.shots_by if is_shot else self.blows_by

    def against(self, is_shot: bool) -> int:
        """What it adds to an attack on its bearer."""
        return self.shots_against if is_shot else self.blows_against
