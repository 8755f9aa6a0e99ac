"""What the card at the top of a turn shows: who sets out to do what, or why dice are asked for."""

import math
from dataclasses import dataclass

from cran_desktop.rules.combat import (
    areas,
    carriers,
    flight,
    morale,
    planning,
    positions,
    routine,
    turn_order,
)
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import metres, plain, signed
from cran_desktop.rules.ground.engagement import DISTANCE
from cran_desktop.rules.ground.geometry import TOLERANCE
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.keys import reserved_letters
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
    moves: str = ""  # The `movement` in words.
    on_ground: bool = False
    whereabouts: str = ""  # The target's, on the ground.
    manoeuvres: tuple[OptionButton, ...] = ()
    flight: tuple[OptionButton, ...] = ()  # One, for whoever can take off or land.
    has_more: bool = False  # Whether the menu of other actions is offered.
    pickers: tuple[PickerButton, ...] = ()
    takes_distance: bool = False
    distance: float | None = None
    takes_situations: bool = False
    situations: tuple[OptionButton, ...] = ()
    ground_terms: tuple[OptionButton, ...] = ()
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
    labels = ("" if one.folded else one.label for one in plan.manoeuvres)
    letters = letters_for(labels, reserved_letters(scene.system))
    effect = next((one.detail for one in plan.manoeuvres if one.key == command.manoeuvre), "")
    # Having nobody left to attack is no mistake, and the card below says what to do.
    refusal = (
        "" if plan.attacks and command.target not in scene.sheets and not command.point else turn.refusal
    )
    return IntentionState(
        title=plan.title,
        effect=_closing_in(turn, plan) or _effect(plan, effect),
        movement=plan.movement,
        moves=_moves(scene, plan),
        on_ground=scene.on_ground,
        whereabouts=_whereabouts(scene, turn.target),
        manoeuvres=tuple(
            OptionButton(option, letter, option.key == command.manoeuvre)
            for option, letter in zip(plan.manoeuvres, letters, strict=True)
            if not option.hidden and (not option.folded or option is plan.folded)
        ),
        has_more=not routine.is_under_way(scene),
        flight=_flight(scene, "".join(letters)),
        pickers=_pickers(turn, plan),
        takes_distance=plan.takes_distance,
        distance=command.distance if plan.takes_distance else None,
        takes_situations=bool(plan.rating_name),
        situations=tuple(
            OptionButton(one, "", True) for one in plan.situations if one.key in command.situations
        ),
        ground_terms=ground_terms(plan),
        rating=f"{plan.rating_name} {plain(plan.rating.value)}" if plan.rating else "",
        terms=_terms(plan),
        can_compare=shows_odds and plan.takes_target and bool(option_odds.fields(turn)),
        warning="" if refusal else _warning(turn, plan) or _why_waiting(turn, plan),
        refusal=refusal,
    )


def _effect(plan: Plan, of_manoeuvre: str) -> str:
    """The line beneath the choices: the action's effects, or else what a manoeuvre with no target does."""
    if plan.does:
        return f"On a hit: {plan.does}." if plan.attacks else f"{plan.does[0].upper()}{plan.does[1:]}."
    return "" if plan.takes_target or plan.command.use else of_manoeuvre.replace("\n", " · ")


def _closing_in(turn: Turn, plan: Plan) -> str:
    """How far off the target is of someone who only moves, and their weapon's range or what bars it."""
    scene = turn.scene
    command = plan.command
    if not (turn.is_approaching and plan.metres_moved and command.target in scene.circles):
        return ""
    who = scene.fight.acting
    target = scene.circles[command.target].centre
    now = math.dist(scene.circles[who].centre, target)
    then = math.dist(positions.circle_after(scene, who, command.path).centre, target)
    told = f"{scene.sheets[command.target].name} is {metres(now)} away, and {metres(then)} after this move."
    max_range = _attack_to_come(scene, plan).max_range
    if max_range and then <= max_range:  # Then it may be a wall that stops the shot.
        attack = planning.plan(scene, command.but(manoeuvre="", steered=True))
        if no_shot := positions.reach_fault(scene, who, attack, attack.command):
            return f"{told} {no_shot}"
    return f"{told} The weapon's range is {metres(max_range)}." if max_range else told


def _attack_to_come(scene: Scene, plan: Plan) -> Plan:
    return planning.untargeted_plan(scene, Command(weapon=plan.command.weapon))


def _flight(scene: Scene, taken: str) -> tuple[OptionButton, ...]:
    who = scene.fight.acting
    option = flight.offer(scene, who)
    if option is None:
        return ()
    [letter] = letters_for([option.label], reserved_letters(scene.system) + taken)
    return (OptionButton(option, letter, is_flying(scene.sheets[who])),)


def metres_of_allowance(plan: Plan) -> str:
    """How much of its allowance a plan's move takes: "1.8 m of 3"."""
    allowance = plan.movement.value
    beside = allowance if plan.metres_moved > allowance + TOLERANCE else None
    length = max(0.1, plan.metres_moved) if plan.metres_moved else 0  # As the log tells the least step.
    return f"{metres(length, beside)} of {plain(allowance)}"


def _moves(scene: Scene, plan: Plan) -> str:
    if reason := carriers.why_still(scene, scene.fight.acting):
        return str(reason)[0].upper() + str(reason)[1:]
    if not scene.on_ground:
        return f"Move {plain(plan.movement.value)} m"
    if plan.metres_moved:
        carrier = scene.sheets.get(scene.carrier_of(scene.fight.acting))
        verb = "Moves" if carrier is None else "Drives" if carrier.is_object else "Rides"
        return f"{verb} {metres_of_allowance(plan)}"
    return f"May move {metres(plan.movement.value)}" if plan.movement.value else "Stands still"


def _whereabouts(scene: Scene, target: str) -> str:
    if not scene.on_ground or target not in scene.sheets:
        return ""
    return positions.in_words(scene, scene.fight.acting, target)


def ground_terms(plan: Plan) -> tuple[OptionButton, ...]:
    """What the ground adds to a plan, each chosen unless it is unticked. A typed distance replaces the range."""
    command = plan.command
    tip = "From where they stand. A click leaves it out, or counts it again."
    return tuple(
        OptionButton(
            Option(term.key, term.label, f"{term.detail}\n{tip}".strip()),
            "",
            term.key not in command.unticked,
        )
        for term in plan.ground_terms
        if term.key != DISTANCE or command.distance is None
    )


def _pickers(turn: Turn, plan: Plan) -> tuple[PickerButton, ...]:
    scene = turn.scene
    command = plan.command
    buttons = []
    if plan.area:
        catches = f"{plan.area.extent.capitalize()}: {len(turn.targets) or 'nobody'} caught"
        buttons.append(PickerButton("target", "Aim" if scene.on_ground else "Who is caught", catches))
    elif plan.takes_target or turn.is_approaching:
        nobody = "" if plan.attacks else NO_TARGET.label
        target = scene.sheets.get(command.target)
        buttons.append(PickerButton("target", "Target", target.name if target else nobody))
    if turn.is_approaching:
        command = command.but(weapon=_attack_to_come(scene, plan).command.weapon)
    for picker in turn.pickers:
        chosen = next((one.label for one in picker.options if one.key == getattr(command, picker.field)), "")
        buttons.append(PickerButton(picker.field, picker.label, chosen))
    return tuple(buttons)


def _terms(plan: Plan) -> str:
    if plan.rating is None:
        return ""
    modifier = plan.command.defence_modifier
    return f"{plan.rating}; the defence {signed(modifier)}" if modifier else str(plan.rating)


def _warning(turn: Turn, plan: Plan) -> str:
    scene = turn.scene
    target = turn.target
    own_side = scene.combatant(scene.fight.acting).side
    warnings = [*plan.faults, plan.warning]
    if plan.attacks and target in scene.sheets and scene.combatant(target).side == own_side:
        warnings.insert(0, "The target is on the same side.")
    if plan.area and (others := [who for who in turn.targets if areas.unintended(scene, plan, who)]):
        warnings.append(f"It also catches {', '.join(scene.sheets[who].name for who in others)}.")
    return " ".join(filter(None, warnings))


def _why_waiting(turn: Turn, plan: Plan) -> str:
    """Why the app offers no way of going for a target, if it has one and offers none."""
    command = plan.command
    target = turn.scene.sheets.get(command.target)
    if target is None or not turn.is_approaching or command.path or command.steered:
        return ""
    if carriers.why_still(turn.scene, turn.scene.fight.acting):
        attack = planning.plan(turn.scene, command.but(manoeuvre=""))
        return " ".join(attack.faults)
    if turn.scene.combatant(turn.scene.fight.acting).hidden:
        return f"Hidden, and lies in wait: {target.name} is out of reach. To close in, choose Run."
    return f"No way to {target.name} was found. Open a door, choose another target, or move by hand."


def _of_interruption(scene: Scene, pending: Pending, refusal: str) -> IntentionState:
    sheet = scene.sheets[pending.who]
    whom = f"all {len(pending.everyone)}" if pending.others else sheet.name
    words = words_for(scene.system.effects, scene.campaign)
    if pending.morale:
        why = str(morale.REASONS[pending.morale])
        fails = "flee" if morale.way_out(scene, pending.who) == "fled" else "yield, having nowhere to go"
        effect = f"{why[0].upper()}{why[1:]}. If the roll fails, they {fails}."
        return IntentionState(f"{sheet.name}'s morale", effect, refusal=refusal)
    if pending.roll:
        roll = words.roll(pending.roll)
        return IntentionState(f"A roll for {whom}", f"Each rolls {roll}.", refusal=refusal)
    if not pending.opening:
        return IntentionState(f"Damage to {whom}", "The wound calls for a roll.", refusal=refusal)
    harms = [
        f"{condition.name}: {', '.join(words.traits(condition))}."
        for condition in sheet.conditions
        if condition.each_turn or condition.shaken_off == "as a turn begins"
    ]
    zones = turn_order.zones_round(scene, pending.who)
    harms += [f"{zone.name}: {words.listed(zone.harms)}." for zone in zones if zone.harms]
    return IntentionState(f"The start of {sheet.name}'s turn", " ".join(harms), refusal=refusal)
