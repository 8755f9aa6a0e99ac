"""What a d100 combatant is offered for their turn, and what the choice so far amounts to."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import attack
from cran_desktop.rules.d100.combat.actions import MANOEUVRES, chosen_weapon
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.ground_hooks import Gaits, GroundHooks
from cran_desktop.rules.interface.turn import Picker, Plan
from cran_desktop.rules.model.campaign import Campaign

_HELPLESS = Option(attack.HELPLESS, "Helpless", "Bound, asleep or unaware: resists melee with 0.", once=True)


def _covers(campaign: Campaign) -> tuple[Option, ...]:
    """The kinds of cover, each with what it adds to a shot."""
    return tuple(
        Option(key, name, f"{signed(campaign.number(key))} to be shot") for key, name in attack.COVERS.items()
    )


GROUND_HOOKS = GroundHooks(
    gaits=lambda campaign: Gaits(run="run", wait="wait"),
    range_band=attack.range_modifier,
    zone_situations=_covers,
)


def lasting_situations(campaign: Campaign) -> tuple[Option, ...]:
    """The situations that stay on a combatant: cover, and being helpless."""
    return (*_covers(campaign), _HELPLESS)


def plan(context: Context[Character]) -> Plan:
    """The command with its gaps filled, and all that could be chosen instead."""
    campaign = context.campaign
    character = context.actor.sheet
    manoeuvre = MANOEUVRES.get(context.command.manoeuvre, MANOEUVRES["attack"])
    offered = dict(MANOEUVRES)
    if not any(weapon.max_range for weapon in arms.weapons(campaign, character).values()):
        offered["aim"] = replace(offered["aim"], unavailable="Aiming needs a ranged weapon.")
    base = Plan(
        command=replace(context.command, manoeuvre=manoeuvre.key),
        title=f"{character.name}: {manoeuvre.label}",
        manoeuvres=tuple(offered.values()),
        movement=movement(campaign, character, manoeuvre.key),
    )
    return _plan_attack(context, base) if manoeuvre.key == "attack" else base


def movement(campaign: Campaign, character: Character, manoeuvre: str) -> Sum:
    """How many metres the character may move in a manoeuvre."""
    if manoeuvre == "run":
        return stats.running_speed(campaign, character)
    if manoeuvre == "wait":
        return Sum.of(message("d100.term.walking", "walking"), campaign.number("walk"))
    return stats.acting_speed(campaign, character)


def _plan_attack(context: Context[Character], base: Plan) -> Plan:
    campaign = context.campaign
    character = context.actor.sheet
    key, weapon = chosen_weapon(campaign, character, context.command)
    is_ranged = bool(weapon.max_range)
    title = f"{character.name} attacks"
    if context.first_target:
        title += f" {context.first_target.sheet.name}"
    planned = replace(
        base,
        command=replace(base.command, weapon=key, distance=base.command.distance if is_ranged else None),
        title=title,
        pickers=(_weapon_picker(campaign, character),),
        situations=_covers(campaign) if is_ranged else (_HELPLESS,),
        attacks=True,
        takes_target=True,
        takes_distance=is_ranged,
        rating_name="Target",
        reach=None if is_ranged else weapon.reach,
        max_range=weapon.max_range or None,
    )
    if context.on_ground and context.targets and is_ranged:
        planned = replace(planned, ground_terms=attack.ground_terms(campaign, context.targets[0].engagement))
    try:
        intended = attack.attack_of(context, context.actor, weapon)
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
    return replace(planned, rating=intended.target)


def _weapon_picker(campaign: Campaign, character: Character) -> Picker:
    options = []
    for key, weapon in arms.weapons(campaign, character).items():
        label = f"{weapon.name} {weapon.damage}"
        if weapon.max_range:
            label += f", {plain(weapon.max_range)} m"
        options.append(Option(key, label))
    return Picker("weapon", "Weapon", tuple(options))
