"""The lists of a CRAN campaign that shape a turn: manoeuvres and situations."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry

AT = Annotated[int, FieldSpec("AT")]
DEF = Annotated[int, FieldSpec("DEF")]
Defences = Annotated[Literal["any", "dodge only", "none"], FieldSpec("Defences allowed")]


@dataclass(frozen=True, kw_only=True)
class Manoeuvre(Entry):
    """What a combatant spends a turn on, with what it adds to AT, DEF and damage until their next."""

    noun = "manoeuvre"
    plural = "Manoeuvres"
    ordered = True

    kind: Literal["manoeuvre"] = "manoeuvre"
    action: Annotated[
        Literal["attack", "melee attack", "aim", "cast", "ready", "nothing"], FieldSpec("Action")
    ] = "attack"
    at: AT = 0
    defence: DEF = 0
    damage: Annotated[int, FieldSpec("Damage")] = 0
    movement: Annotated[Literal["none", "1 m", "half", "full", "double"], FieldSpec("Movement")] = "half"
    extra_defences: Annotated[int, FieldSpec("More blocks or parries")] = 0
    allows: Defences = "any"

    @property
    def attacks(self) -> bool:
        return self.action in ("attack", "melee attack")


@dataclass(frozen=True, kw_only=True)
class Situation(Entry):
    """A circumstance that the GM ticks, such as a flank attack or dim light.

    Ticked for one attack, its AT is the attacker's and its DEF the defender's.

    A `lasting` one stays on a combatant, and both numbers are that combatant's.
    """

    noun = "situation"
    plural = "Situations"
    ordered = True

    kind: Literal["situation"] = "situation"
    at: AT = 0
    defence: DEF = 0
    allows: Defences = "any"
    lasting: Annotated[bool, FieldSpec("Lasting", "Stays on a combatant, like being prone.")] = False
    ended_by_ready: Annotated[bool, FieldSpec("Ended by Ready", "As standing up ends being prone.")] = False
