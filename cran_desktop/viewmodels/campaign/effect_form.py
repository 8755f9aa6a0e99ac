"""An effect as the flat values of one row of the effects editor, and back."""

from dataclasses import dataclass, replace
from typing import Literal

from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import (
    ChangeEffect,
    ConditionEffect,
    DamageEffect,
    DropEffect,
    Effect,
    EndConditionEffect,
    HealingEffect,
    Modifier,
    ResistanceRoll,
    TimeUnit,
)
from cran_desktop.viewmodels.workspace import Workspace

Kind = Literal["damage", "healing", "cause", "end", "change", "drop"]
KINDS: dict[Kind, str] = {
    "damage": "Damage",
    "healing": "Heal",
    "cause": "Cause",
    "end": "End",
    "change": "Change",
    "drop": "Disarm",
}
EACH_TURN: tuple[Kind, ...] = ("damage", "healing")
_FIELDS: dict[Kind, tuple[str, ...]] = {
    "damage": ("dice", "damage_type", "past_armour"),
    "healing": ("dice",),
    "cause": ("condition", "duration", "unit"),
    "end": ("condition",),
    "change": ("stat", "amount", "damage_type", "duration", "unit"),
    "drop": (),
}


@dataclass(frozen=True, kw_only=True)
class EffectValues:
    """A value for every control of a row, so that changing its `kind` always gives a whole effect."""

    kind: Kind = "damage"
    dice: str = "1d6"
    condition: str = ""
    stat: str = ""
    amount: int = 1
    damage_type: str = ""
    past_armour: bool = False
    duration: int = 0
    unit: TimeUnit = "turns"
    resistance: ResistanceRoll | None = None


@dataclass(frozen=True)
class EffectForm:
    """The rows of one list of effects. Damage that `is_lasting` passes armour unless it says otherwise.

    `typed_stats` are the numbers whose changes can be against one type of damage.
    """

    workspace: Workspace
    is_lasting: bool = False
    typed_stats: tuple[str, ...] = ()

    def conditions(self, held: str = "") -> list[tuple[str, str]]:
        """What an effect can cause or end: conditions, then situations that last, and what it has `held` so far."""
        campaign = self.workspace.campaign
        found = {
            one.id: one.name for one in sorted(campaign.offered(ConditionType), key=lambda one: one.name)
        }
        found |= {one.key: one.label for one in self.workspace.system.lasting_situations(campaign)}
        if held:
            found.setdefault(held, campaign.name_of(held))
        return list(found.items())

    def usual(self) -> EffectValues:
        """The values of a new row."""
        first_condition, _ = next(iter(self.conditions()), ("", ""))
        first_stat = next(iter(self.workspace.system.stats), "")
        return EffectValues(condition=first_condition, stat=first_stat, past_armour=self.is_lasting)

    def shown(self, values: EffectValues) -> set[str]:
        """The names of the values that have a meaning."""
        names = {"kind", "resistance", *_FIELDS[values.kind]}
        if not values.duration:
            names.discard("unit")
        if values.kind == "change" and values.stat not in self.typed_stats:
            names.discard("damage_type")
        if values.stat == "immunity":
            names.discard("amount")
        return names

    def values_of(self, effect: Effect) -> EffectValues:
        values = replace(self.usual(), resistance=effect.resistance)
        if isinstance(effect, ConditionEffect | ChangeEffect):
            values = replace(values, duration=effect.duration, unit=effect.unit)
        match effect:
            case DamageEffect():
                past = self.is_lasting if effect.ignores_armour is None else effect.ignores_armour
                return replace(values, dice=effect.dice, damage_type=effect.damage_type, past_armour=past)
            case HealingEffect():
                return replace(values, kind="healing", dice=effect.heals)
            case ConditionEffect():
                return replace(values, kind="cause", condition=effect.causes)
            case EndConditionEffect():
                return replace(values, kind="end", condition=effect.ends)
            case ChangeEffect(changes=change):
                return replace(
                    values,
                    kind="change",
                    stat=change.stat,
                    amount=change.amount,
                    damage_type=change.damage_type,
                )
            case DropEffect():
                return replace(values, kind="drop")

    def effect_of(self, values: EffectValues) -> Effect:
        """The effect that a row describes. Raises Refusal for a value that it rules out."""
        shown = self.shown(values)
        resistance = values.resistance
        damage_type = values.damage_type if "damage_type" in shown else ""
        match values.kind:
            case "damage":
                ignores = None if values.past_armour == self.is_lasting else values.past_armour
                return DamageEffect(
                    dice=values.dice, damage_type=damage_type, ignores_armour=ignores, resistance=resistance
                )
            case "healing":
                return HealingEffect(heals=values.dice, resistance=resistance)
            case "cause":
                return ConditionEffect(
                    causes=values.condition, duration=values.duration, unit=values.unit, resistance=resistance
                )
            case "end":
                return EndConditionEffect(ends=values.condition, resistance=resistance)
            case "change":
                amount = values.amount if "amount" in shown else 0
                change = Modifier(stat=values.stat, amount=amount, damage_type=damage_type)
                return ChangeEffect(
                    changes=change, duration=values.duration, unit=values.unit, resistance=resistance
                )
            case "drop":
                return DropEffect(drops="weapon", resistance=resistance)
