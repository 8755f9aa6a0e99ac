"""The lists of a CRAN campaign that shape a turn: manoeuvres and situations."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.model.effects import LargestTarget, NoDamage, WeaponEffects
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry

AT = Annotated[int, FieldSpec("AT")]
DEF = Annotated[int, FieldSpec("DEF")]
Defences = Annotated[Literal["any", "dodge only", "none"], FieldSpec("Defences allowed")]
COVERS = {"light": "light-cover", "heavy": "heavy-cover"}
UNAWARE = "unaware"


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
    effects: WeaponEffects = ()
    no_damage: NoDamage = False
    largest: LargestTarget = 0

    @property
    def attacks(self) -> bool:
        return self.action in ("attack", "melee attack")


@dataclass(frozen=True, kw_only=True)
class Situation(Entry):
    """A circumstance that the GM ticks, such as a flank attack or dim light.

    A `lasting` one stays on a combatant: `at` is for attacks by them, and `at_against` and `defence` for attacks
    against them. Ticked for one attack, all three count in it.
    """

    noun = "situation"
    plural = "Situations"
    ordered = True

    kind: Literal["situation"] = "situation"
    at: Annotated[int, FieldSpec("AT", "For attacks by whoever is in it. Cover's is for those at them.")] = 0
    at_against: Annotated[int, FieldSpec("AT against", "For attacks against whoever is in it.")] = 0
    defence: DEF = 0
    allows: Defences = "any"
    lasting: Annotated[bool, FieldSpec("Lasting", "Stays on a combatant, like being prone.")] = False
    ended_by_ready: Annotated[bool, FieldSpec("Ended by Ready", "As standing up ends being prone.")] = False

    @property
    def at_by_bearer(self) -> int:
        return 0 if self.id in COVERS.values() else self.at

    @property
    def at_against_bearer(self) -> int:
        """Cover shelters, whichever of the two fields its number is in: format 1 had only `at`."""
        return self.at_against + self.at - self.at_by_bearer

    @property
    def is_surprise(self) -> bool:
        """Whether the first attack spends it. Nobody is caught with no defence twice by the same surprise."""
        return self.allows == "none" and (self.id == UNAWARE or not self.lasting)
