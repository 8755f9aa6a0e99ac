"""A d100 combatant's turn: what can be chosen, and carrying the choice out."""

from dataclasses import replace

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import attack
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.action import Outcome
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
_HELPLESS = Option(attack.HELPLESS, "Helpless", "Bound, asleep or unaware: resists melee with 0.")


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
def _attack_of(campaign: Campaign, actor: Someone, target: Someone | None, command: Command) -> attack.Attack:
    key, weapon = _chosen(campaign, actor.sheet, command)
    attacker = Fighter(_drawn(campaign, actor.sheet, key), actor.stance.but(manoeuvre="attack"))
    return attack.attack_of(campaign, attacker, target, weapon, command)


def act(
    campaign: Campaign, actor: Someone, target: Someone | None, command: Command
) -> Action[Outcome[Character]]:
    manoeuvre = command.manoeuvre or "attack"
    if manoeuvre not in MANOEUVRES:
        names = ", ".join(option.label for option in MANOEUVRES.values())
        raise Refusal(f"There is no manoeuvre “{manoeuvre}”: choose from {names}.")
    if manoeuvre == "attack":
        return (yield from attack.resolve(campaign, _attack_of(campaign, actor, target, command)))
    actor = actor.with_stance(manoeuvre=manoeuvre)
    if manoeuvre == "aim":
        aim = min(actor.stance.aim + campaign.number("aim_bonus"), campaign.number("aim_limit"))
        actor = actor.with_stance(aim=aim)
        told = f"takes aim: {signed(aim)} on the next shot"
    elif manoeuvre == "run":
        told = f"runs up to {stats.running_speed(campaign, actor.sheet).value} m"
    else:
        told = "waits"
    return Outcome((actor,), (say(f"{actor.sheet.name} {told}.", actor.sheet),))


def plan(campaign: Campaign, actor: Someone, target: Someone | None, command: Command) -> Plan:
    character = actor.sheet
    manoeuvre = MANOEUVRES.get(command.manoeuvre, MANOEUVRES["attack"])
    key, weapon = _chosen(campaign, character, command)
    weapons = arms.weapons(campaign, character)
    no_aim = "" if any(one.max_range for one in weapons.values()) else "Aiming needs a ranged weapon."
    movements = {
        "run": stats.running_speed(campaign, character),
        "wait": Sum.of("walking", campaign.number("walk")),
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
        return replace(planned, rating=attack.attack_of(campaign, actor, target, weapon, command).target)
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
