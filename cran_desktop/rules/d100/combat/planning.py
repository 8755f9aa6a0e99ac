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
from cran_desktop.rules.interface.turn import Picker, Plan
from cran_desktop.rules.model.campaign import Campaign

_HELPLESS = Option(attack.HELPLESS, "Helpless", "Bound, asleep or unaware: resists melee with 0.", once=True)


def _covers(campaign: Campaign) -> tuple[Option, ...]:
    return tuple(
        Option(key, name, f"{signed(campaign.number(key))} to be shot") for key, name in attack.COVERS.items()
    )


def lasting_situations(campaign: Campaign) -> tuple[Option, ...]:
    return (*_covers(campaign), _HELPLESS)


def plan(context: Context[Character]) -> Plan:
    """The command with its gaps filled, and all that could be chosen instead."""
    campaign = context.campaign
    command = context.command
    actor = context.actor
    target = context.first_target
    character = actor.sheet
    manoeuvre = MANOEUVRES.get(command.manoeuvre, MANOEUVRES["attack"])
    key, weapon = chosen_weapon(campaign, character, command)
    weapons = arms.weapons(campaign, character)
    no_aim = "" if any(one.max_range for one in weapons.values()) else "Aiming needs a ranged weapon."
    movements = {
        "run": stats.running_speed(campaign, character),
        "wait": Sum.of(message("d100.term.walking", "walking"), campaign.number("walk")),
    }
    base = Plan(
        command=replace(command, manoeuvre=manoeuvre.key),
        title=f"{character.name}: {manoeuvre.label}",
        manoeuvres=tuple(
            replace(one, unavailable=no_aim if one.key == "aim" else "") for one in MANOEUVRES.values()
        ),
        movement=movements.get(manoeuvre.key) or stats.acting_speed(campaign, character),
    )
    if manoeuvre.key != "attack":
        return base
    options = tuple(
        Option(item, f"{one.name} {one.damage}" + (f", {plain(one.max_range)} m" if one.max_range else ""))
        for item, one in weapons.items()
    )
    planned = replace(
        base,
        command=replace(base.command, weapon=key, distance=command.distance if weapon.max_range else None),
        title=f"{character.name} attacks" + (f" {target.sheet.name}" if target else ""),
        pickers=(Picker("weapon", "Weapon", options),),
        situations=_covers(campaign) if weapon.max_range else (_HELPLESS,),
        attacks=True,
        takes_target=True,
        takes_distance=bool(weapon.max_range),
        rating_name="Target",
    )
    try:
        return replace(planned, rating=attack.attack_of(context, actor, weapon).target)
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
