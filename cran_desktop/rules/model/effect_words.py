"""Effects and conditions in a few words each, for tooltips, lists, paper and spreadsheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.model.effects import (
    ChangeEffect,
    ConditionEffect,
    ConditionTraits,
    DamageEffect,
    DropEffect,
    Effect,
    EndConditionEffect,
    HealingEffect,
    ResistanceRoll,
    as_lasting,
    time_span,
)
from cran_desktop.rules.model.items import PlainGear

PAST_ARMOUR = "past armour"
LESS_ARMOUR = "less armour"
DROPS = "drops the weapon"
_FLAGS = {
    "cannot_act": "cannot act",
    "cannot_defend": "cannot defend",
    "cannot_move": "cannot move",
    "flying": "flies",
    "ends_on_harm": "ended by harm",
}


@dataclass(frozen=True)
class EffectWords:
    """Puts effects into words. `name_of` names an entry by its id, and `stats` the numbers that are rolled on.

    `quote` is for a user's text that goes inside a phrase.
    """

    name_of: Callable[[str], str]
    stats: Mapping[str, str]
    quote: Callable[[str], str] = str

    def roll(self, roll: ResistanceRoll) -> str:
        """Such as "Health −2"."""
        name = self.quote(self.stats.get(roll.stat, roll.stat))
        return f"{name} {signed(roll.modifier)}" if roll.modifier else name

    def effect(self, effect: Effect) -> str:
        """Such as "causes Poisoned for 3 turns (resisted by Health)"."""
        words = self._deed(effect)
        if isinstance(effect, ConditionEffect | ChangeEffect) and effect.duration:
            words += f" for {time_span(effect.duration, effect.unit)}"
        return f"{words} (resisted by {self.roll(effect.resistance)})" if effect.resistance else words

    def listed(self, effects: Sequence[Effect]) -> str:
        return ", ".join(map(self.effect, effects))

    def on_hit(self, effects: Sequence[Effect], need_wound: bool = False) -> str:
        """Such as "on a wound: causes Poisoned". Empty if there are no effects."""
        return f"on a {'wound' if need_wound else 'hit'}: {self.listed(effects)}" if effects else ""

    def when_used(self, thing: object) -> str:
        """What a piece of gear does. Empty for anything else."""
        return self.listed(thing.effects) if isinstance(thing, PlainGear) else ""

    def _deed(self, effect: Effect) -> str:
        match effect:
            case DamageEffect():
                armour = {None: "", True: PAST_ARMOUR, False: LESS_ARMOUR}[effect.ignores_armour]
                return " ".join(filter(None, [effect.dice, self.quote(effect.damage_type), "damage", armour]))
            case HealingEffect():
                return f"heals {effect.heals}"
            case ConditionEffect():
                return f"causes {self.name_of(effect.causes)}"
            case EndConditionEffect():
                return f"ends {self.name_of(effect.ends)}"
            case ChangeEffect():
                return str(effect.changes.but(damage_type=self.quote(effect.changes.damage_type)))
            case DropEffect():
                return DROPS

    def traits(self, condition: ConditionTraits) -> list[str]:
        """All that a condition does, and what ends it besides time."""
        words = [str(modifier) for modifier in condition.effects]
        words += [f"{self.effect(as_lasting(effect))} each turn" for effect in condition.each_turn]
        words += [text for flag, text in _FLAGS.items() if getattr(condition, flag)]
        if condition.shaken_off != "never":
            roll = f" (roll {self.roll(condition.shake_off_roll)})" if condition.shake_off_roll else ""
            words.append(f"shaken off {condition.shaken_off}{roll}")
        return words
