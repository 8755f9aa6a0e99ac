"""What the card at the top of a turn shows: who sets out to do what, or why dice are asked for."""

from dataclasses import dataclass

from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.effects import DamageEffect
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.keys import RESERVED_LETTERS
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.letters import letters_for

NO_TARGET = Option("", "No target")


@dataclass(frozen=True)
class OptionButton:
    """An option that is always in sight, with the letter that presses it."""

    option: Option
    letter: str
    chosen: bool


@dataclass(frozen=True)
class PickerButton:
    """The button for one field of the command. `chosen` is the label of its option, if it has one."""

    field: str
    title: str
    chosen: str


@dataclass(frozen=True)
class IntentionState:
    """The card. For a wound or the start of a turn, it has only a `title` and an `effect`."""

    title: str
    effect: str = ""
    movement: Sum | None = None
    manoeuvres: tuple[OptionButton, ...] = ()
    pickers: tuple[PickerButton, ...] = ()
    takes_distance: bool = False
    distance: float | None = None
    takes_situations: bool = False
    situations: tuple[OptionButton, ...] = ()
    rating: str = ""
    terms: str = ""
    can_compare: bool = False
    warning: str = ""
    refusal: str = ""


def intention_state(turn: Turn, shows_odds: bool) -> IntentionState | None:
    """The card for the turn as it is, or None if nobody acts."""
    if turn.plan:
        return _of_plan(turn, turn.plan, shows_odds)
    pending = turn.scene.fight.pending
    return _of_interruption(turn.scene, pending, turn.refusal) if pending else None


def _of_plan(turn: Turn, plan: Plan, shows_odds: bool) -> IntentionState:
    scene = turn.scene
    command = plan.command
    letters = letters_for((one.label for one in plan.manoeuvres), RESERVED_LETTERS)
    effect = next((one.detail for one in plan.manoeuvres if one.key == command.manoeuvre), "")
    # Having nobody left to attack is no mistake, and the card below says what to do.
    refusal = "" if plan.attacks and command.target not in scene.sheets else turn.refusal
    return IntentionState(
        title=plan.title,
        effect="" if plan.takes_target else effect.replace("\n", " · "),
        movement=plan.movement,
        manoeuvres=tuple(
            OptionButton(option, letter, option.key == command.manoeuvre)
            for option, letter in zip(plan.manoeuvres, letters, strict=True)
        ),
        pickers=_pickers(scene, plan),
        takes_distance=plan.takes_distance,
        distance=command.distance if plan.takes_distance else None,
        takes_situations=bool(plan.rating_name),
        situations=tuple(
            OptionButton(one, "", True) for one in plan.situations if one.key in command.situations
        ),
        rating=f"{plan.rating_name} {plain(plan.rating.value)}" if plan.rating else "",
        terms=_terms(plan),
        can_compare=shows_odds and plan.takes_target and bool(option_odds.fields(turn)),
        warning="" if refusal else _warning(scene, plan),
        refusal=refusal,
    )


def _pickers(scene: Scene, plan: Plan) -> tuple[PickerButton, ...]:
    command = plan.command
    buttons = []
    if plan.takes_target:
        nobody = "" if plan.attacks else NO_TARGET.label
        target = scene.sheets.get(command.target)
        buttons.append(PickerButton("target", "Target", target.name if target else nobody))
    for picker in plan.pickers:
        chosen = next((one.label for one in picker.options if one.key == getattr(command, picker.field)), "")
        buttons.append(PickerButton(picker.field, picker.label, chosen))
    return tuple(buttons)


def _terms(plan: Plan) -> str:
    if plan.rating is None:
        return ""
    modifier = plan.command.defence_modifier
    return f"{plan.rating}; the defence {signed(modifier)}" if modifier else str(plan.rating)


def _warning(scene: Scene, plan: Plan) -> str:
    target = plan.command.target
    own_side = scene.combatant(scene.fight.acting).side
    if plan.attacks and target in scene.sheets and scene.combatant(target).side == own_side:
        return f"The target is on the same side. {plan.warning}".strip()
    return plan.warning


def _of_interruption(scene: Scene, pending: Pending, refusal: str) -> IntentionState:
    sheet = scene.sheets[pending.who]
    if not pending.opening:
        return IntentionState(f"Damage to {sheet.name}", "The wound calls for a roll.", refusal=refusal)
    harms = [
        f"{condition.name} does {' and '.join(map(_damage_text, condition.each_turn))}."
        for condition in conditions.harmful(sheet)
    ]
    return IntentionState(f"The start of {sheet.name}'s turn", " ".join(harms), refusal=refusal)


def _damage_text(effect: DamageEffect) -> str:
    damage = " ".join(filter(None, [effect.dice, effect.damage_type, "damage"]))
    return f"{damage}, past armour" if effect.ignores_armour else damage
