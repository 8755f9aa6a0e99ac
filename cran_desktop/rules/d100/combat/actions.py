"""A d100 combatant's turn: what can be chosen, and carrying the choice out."""

from dataclasses import replace

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import attack
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.action import Context, Outcome, takes_aim
from cran_desktop.rules.interface.turn import Command, Fighter, Picker, Plan
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

Someone = Fighter[Character]
MANOEUVRES = {
    "attack": Option("attack", "Attack", "Strike or shoot, and move up to half the run."),
    "aim": Option("aim", "Aim", "Steady the next shot."),
    "run": Option("run", "Run", "Cover the full run and do nothing else."),
    "wait": Option("wait", "Wait", "Walk, talk or watch."),
}
_HELPLESS = Option(attack.HELPLESS, "Helpless", "Bound, asleep or unaware: resists melee with 0.", once=True)


def begin_turn(fighter: Someone) -> Someone:
    return fighter.with_stance(manoeuvre="")


def _covers(campaign: Campaign) -> tuple[Option, ...]:
    return tuple(
        Option(key, name, f"{signed(campaign.number(key))} to be shot") for key, name in attack.COVERS.items()
    )


def lasting_situations(campaign: Campaign) -> tuple[Option, ...]:
    return (*_covers(campaign), _HELPLESS)


@remembered
def _chosen(campaign: Campaign, character: Character, command: Command) -> tuple[str, Weapon]:
    weapons = arms.weapons(campaign, character)
    key = command.weapon if command.weapon in weapons else next(iter(weapons))
    return key, weapons[key]


@remembered
def _drawn(campaign: Campaign, character: Character, key: str) -> Character:
    """Attacking with a weapon that was put away takes it in hand instead of the others."""
    if not any(item.id == key and not item.ready for item in character.items):
        return character
    weapons = arms.weapons(campaign, character)
    items = (replace(item, ready=item.id == key) if item.id in weapons else item for item in character.items)
    return replace(character, items=tuple(items))


@remembered
def _attack_of(context: Context[Character]) -> attack.Attack:
    actor = context.actor
    key, weapon = _chosen(context.campaign, actor.sheet, context.command)
    attacker = Fighter(_drawn(context.campaign, actor.sheet, key), actor.stance.but(manoeuvre="attack"))
    return attack.attack_of(context, attacker, weapon)


def act(context: Context[Character]) -> Action[Outcome[Character]]:
    """Carries out a command: an attack, or a manoeuvre that needs no dice."""
    campaign = context.campaign
    manoeuvre = context.command.manoeuvre or "attack"
    if manoeuvre not in MANOEUVRES:
        names = ", ".join(option.label for option in MANOEUVRES.values())
        raise Refusal(f"There is no manoeuvre “{manoeuvre}”: choose from {names}.")
    if manoeuvre == "attack":
        return (yield from attack.resolve(campaign, _attack_of(context)))

    actor = context.actor.with_stance(manoeuvre=manoeuvre)
    sheet = actor.sheet
    if manoeuvre == "aim":
        aim = min(actor.stance.aim + campaign.number("aim_bonus"), campaign.number("aim_limit"))
        actor = actor.with_stance(aim=aim)
        sentence = takes_aim(sheet, aim)
    elif manoeuvre == "run":
        metres = sheet.amount(stats.running_speed(campaign, sheet).value)
        sentence = message(
            "d100.turn.runs",
            "{who} runs up to {metres} m.",
            public="{who} runs.",
            who=sheet.person,
            metres=metres,
        )
    else:
        sentence = message("d100.turn.waits", "{who} waits.", who=sheet.person)
    return Outcome((actor,), (say(sentence),))


def plan(context: Context[Character]) -> Plan:
    """The command with its gaps filled, and all that could be chosen instead."""
    campaign = context.campaign
    command = context.command
    actor = context.actor
    target = context.first_target
    character = actor.sheet
    manoeuvre = MANOEUVRES.get(command.manoeuvre, MANOEUVRES["attack"])
    key, weapon = _chosen(campaign, character, command)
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
