"""Effects, which anything can have: damage, healing, and conditions with the modifiers that they bring."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.core.messages import Amount, Message, Named, message, rendered
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name

TimeUnit = Literal["turns", "minutes", "hours", "days"]
MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}
MAX_EFFECTS = 50
STATE_KINDS = ("situation", "condition")  # The kinds of entry that an effect can cause or end.
Duration = Annotated[int, FieldSpec("Duration", low=0, high=100_000)]
Unit = Annotated[TimeUnit, FieldSpec("Duration unit")]


def time_span(amount: int | Amount, unit: str) -> Message:
    """A length of time in one TimeUnit: "1 turn", "3 hours"."""
    match unit:
        case "turns":
            return message("time.turns", "{turns:turn|turns}", turns=amount)
        case "minutes":
            return message("time.minutes", "{minutes:minute|minutes}", minutes=amount)
        case "hours":
            return message("time.hours", "{hours:hour|hours}", hours=amount)
        case _:
            return message("time.days", "{days:day|days}", days=amount)


@dataclass(frozen=True, kw_only=True)
class Modifier(Checked):
    """A change to one number. Each system lists the `stat`s that it knows in `RuleSystem.stats`."""

    stat: Annotated[str, FieldSpec("Changes", required=True)]
    amount: Annotated[int, FieldSpec("By")] = 0
    damage_type: Annotated[
        str, FieldSpec("Against", "A type of damage, such as fire; for DR and immunity.")
    ] = ""

    def __str__(self) -> str:
        if self.stat == "immunity":
            return f"immune to {self.damage_type or 'all damage'}"
        against = f" against {self.damage_type}" if self.damage_type else ""
        return f"{self.stat} {signed(self.amount)}{against}"


@dataclass(frozen=True, kw_only=True)
class ResistanceRoll(Checked):
    """A roll on one of the numbers that `EffectHooks.resisting` lists, with a modifier."""

    stat: Annotated[str, FieldSpec("Rolled on", required=True)]
    modifier: Annotated[int, FieldSpec("Modifier")] = 0


@dataclass(frozen=True, kw_only=True)
class Resistible(Checked):
    """What every effect has. Effects of one list that have the same `resistance` share one roll."""

    resistance: ResistanceRoll | None = None


# Files tell the kinds of effect apart by their keys, so each needs a key with no default that no other has.


@dataclass(frozen=True, kw_only=True)
class DamageEffect(Resistible):
    """Damage to the body as a whole. Unless it says whether it `ignores_armour`, only lasting harm does."""

    dice: Annotated[str, FieldSpec("Damage", dice=True, required=True)]
    damage_type: Annotated[str, FieldSpec("Damage type", "Such as fire.")] = ""
    ignores_armour: Annotated[bool | None, FieldSpec("Ignores armour")] = None


@dataclass(frozen=True, kw_only=True)
class HealingEffect(Resistible):
    """Healing, which works as rest does."""

    heals: Annotated[str, FieldSpec("Healing", dice=True, required=True)]


@dataclass(frozen=True, kw_only=True)
class ConditionEffect(Resistible):
    """Puts someone under one of the campaign's conditions, or in a situation that lasts.

    With no `duration`, a condition lasts for its usual time.
    """

    causes: Annotated[str, FieldSpec("Condition", required=True, refers=STATE_KINDS)]
    duration: Duration = 0
    unit: Unit = "turns"


@dataclass(frozen=True, kw_only=True)
class EndConditionEffect(Resistible):
    """Ends one of the campaign's conditions, or a situation that lasts."""

    ends: Annotated[str, FieldSpec("Condition", required=True, refers=STATE_KINDS)]


@dataclass(frozen=True, kw_only=True)
class ChangeEffect(Resistible):
    """Changes a number, as a condition that is named after its cause. With no `duration` it lasts until removed."""

    changes: Modifier
    duration: Duration = 0
    unit: Unit = "turns"


@dataclass(frozen=True, kw_only=True)
class DropEffect(Resistible):
    """Makes someone drop the weapon in their hand."""

    drops: Literal["weapon"]


Effect = DamageEffect | HealingEffect | ConditionEffect | EndConditionEffect | ChangeEffect | DropEffect
# What a sheet's condition does each turn. It points at no entry, so it means the same in any campaign.
TurnEffect = DamageEffect | HealingEffect


def as_lasting(effect: Effect) -> Effect:
    """An effect as it works when a condition or a zone has it each turn."""
    is_unsaid = isinstance(effect, DamageEffect) and effect.ignores_armour is None
    return effect.but(ignores_armour=True) if is_unsaid else effect


def are_hostile(effects: Sequence[Effect]) -> bool:
    """Whether effects are plainly meant for an enemy: one does damage, disarms, is a penalty or can be resisted.

    What also heals is meant for a friend, whatever else it does.
    """

    def is_hostile(effect: Effect) -> bool:
        is_penalty = isinstance(effect, ChangeEffect) and effect.changes.amount < 0
        return is_penalty or bool(effect.resistance) or isinstance(effect, DamageEffect | DropEffect)

    return any(map(is_hostile, effects)) and not any(isinstance(one, HealingEffect) for one in effects)


def effects_spec(label: str, help: str) -> FieldSpec:
    """The spec of a field that lists effects."""
    return FieldSpec(label, help, most=MAX_EFFECTS)


ThingEffects = Annotated[
    tuple[Effect, ...], effects_spec("When used", "What it does to the one on whom it is used.")
]
UsedUp = Annotated[bool, FieldSpec("Used up", "Each use leaves one fewer.")]
WeaponEffects = Annotated[tuple[Effect, ...], effects_spec("On a hit", "What a hit does besides its damage.")]
NeedsWound = Annotated[
    bool, FieldSpec("Effects need a wound", "As for venom: a hit that armour stops has no other effect.")
]
NoDamage = Annotated[
    bool,
    FieldSpec(
        "Does no damage", "A trip or a grab: a hit has only its effects. It is under a turn's More actions."
    ),
]
LargestTarget = Annotated[
    float, FieldSpec("Largest target", "So many times the attacker's own size; 0 for any.", low=0)
]
SuccessEffects = Annotated[
    tuple[Effect, ...], effects_spec("On a success", "What it does to the one on whom it is tried.")
]


@dataclass(frozen=True, kw_only=True)
class ConditionTraits(Checked):
    """What a condition does to its bearer, and what ends it before its time is up."""

    effects: Annotated[tuple[Modifier, ...], FieldSpec("Changes to numbers")] = ()
    each_turn: Annotated[
        tuple[TurnEffect, ...], effects_spec("Each turn", "Rolled as its bearer's turn begins.")
    ] = ()
    shaken_off: Annotated[
        Literal["never", "as a turn begins", "by spending a turn"], FieldSpec("Shaken off")
    ] = "never"
    shake_off_roll: Annotated[
        ResistanceRoll | None, FieldSpec("Roll to shake it off", "With none, trying always works.")
    ] = None
    cannot_act: Annotated[bool, FieldSpec("Cannot act", "Its bearer's turns are lost.")] = False
    cannot_defend: Annotated[bool, FieldSpec("Cannot defend")] = False
    cannot_move: Annotated[bool, FieldSpec("Cannot move")] = False
    flying: Annotated[
        bool, FieldSpec("Flying", "Its bearer passes over low walls and what is underfoot.")
    ] = False
    ends_on_harm: Annotated[bool, FieldSpec("Ended by harm", "Any damage past armour ends it.")] = False


@dataclass(frozen=True, kw_only=True)
class Condition(ConditionTraits):
    """Something that lasts: for `turns` of its owner's, for `minutes`, or with neither until removed.

    `source` is the id of the entry that it came from, if any: the condition is as secret as that entry. A hold is
    two conditions: one is `held_by` the holder, and the other is `holding` the held, each by the id of a sheet.
    """

    name: Name
    turns: Annotated[int | None, FieldSpec("Turns", low=0, high=1_000_000)] = None
    minutes: Annotated[int | None, FieldSpec("Minutes", low=0, high=1_000_000_000)] = None
    source: str = ""
    held_by: str = ""
    holding: str = ""

    def timed(self, amount: int, unit: TimeUnit) -> "Condition":
        """The condition with so many turns, minutes, hours or days left. With 0 it lasts until it is removed."""
        if unit == "turns":
            return self.but(turns=amount or None, minutes=None)
        return self.but(turns=None, minutes=amount * MINUTES[unit] or None)

    @staticmethod
    def lasting(name: str, effects: tuple[Modifier, ...], amount: int, unit: TimeUnit) -> "Condition":
        """A condition that lasts so many turns, minutes, hours or days."""
        return Condition(name=name, effects=effects).timed(amount, unit)

    def is_called(self, name: str) -> bool:
        """Whether it has that name, in any letter case."""
        return self.name.strip().casefold() == name.strip().casefold()

    def named(self, stand_in: str = "a condition") -> Named:
        """Its name, for a message. Once its source is deleted nothing says that it was open, so it is secret."""
        return Named(self.source, self.name, bool(self.source), stand_in)

    def remaining(self, owner: str = "") -> Message:
        """How long it has left. `owner` is the id of the one who is under it."""
        if self.turns:
            return time_span(Amount(self.turns, owner), "turns")
        if self.turns == 0:
            return message("condition.last_turn", "ends this turn")
        if self.minutes is None:
            return message("condition.endless", "until removed")

        parts = []
        rest = self.minutes
        for unit, length in reversed(MINUTES.items()):
            amount, rest = divmod(rest, length)
            if amount:
                parts.append(time_span(Amount(amount, owner), unit))
        span = parts.pop() if parts else time_span(0, "minutes")
        for larger in reversed(parts):
            span = message("time.and", "{larger} {smaller}", larger=larger, smaller=span)
        return span

    @property
    def time_left(self) -> str:
        """How long it has left, in words."""
        return rendered(self.remaining())
