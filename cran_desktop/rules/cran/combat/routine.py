"""Routines, which are several attacks in one turn, and weapons that recharge.

Each attack of a routine is an action of its own, with its own target, defence and rolls. The stance keeps the rest.
"""

from collections import Counter
from dataclasses import replace

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import arms
from cran_desktop.rules.cran.character.arms import ROUTINE, Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.action import Context, Outcome
from cran_desktop.rules.interface.turn import CHOOSE_EACH, Command, Fighter, Picker, Plan
from cran_desktop.rules.model.campaign import Campaign

_UNDER_WAY = message("cran.term.routine", "the routine has begun")


def name_of(ways: list[Wielded]) -> str:
    """Some attacks in words, such as "Bite and claw × 2"."""
    counts = Counter(way.name for way in ways)
    first, *others = (name if count == 1 else f"{name} × {count}" for name, count in counts.items())
    *start, last = [first, *(name.lower() for name in others)]
    return f"{', '.join(start)} and {last}" if start else last


def _after(campaign: Campaign, actor: Fighter[Character], command: Command, way: Wielded) -> list[str]:
    """The keys of the attacks that are left once this one is made."""
    left = list(actor.stance.attacks_left)
    if not left and command.weapon == ROUTINE:
        left = [one.key for one in arms.routine(campaign, actor.sheet)]
    if way.key not in left:
        return []
    left.remove(way.key)
    return left


def spent(context: Context[Character], way: Wielded, outcome: Outcome[Character]) -> Outcome[Character]:
    """An attack's outcome, with the attack gone from its routine and its weapon recharging."""
    left = tuple(_after(context.campaign, context.actor, context.command, way))
    if left == context.actor.stance.attacks_left and not way.weapon.recharge:
        return outcome

    def changed(attacker: Fighter[Character]) -> Fighter[Character]:
        sheet = attacker.sheet
        used = next((one for one in sheet.items if one.id == (way.item and way.item.id)), None)
        if used and way.weapon.recharge:
            # It counts down as each turn begins, so one more than the turns that it misses.
            sheet = sheet.with_item(used.but(recharging=way.weapon.recharge + 1))
        return Fighter(sheet, attacker.stance.but(attacks_left=left))

    who = context.actor.sheet.id
    return replace(
        outcome, fighters=tuple(changed(one) if one.sheet.id == who else one for one in outcome.fighters)
    )


def recharged(fighter: Fighter[Character]) -> Fighter[Character]:
    """The fighter as their turn begins, with each weapon that recharges one turn nearer to being ready."""
    sheet = fighter.sheet
    if not any(one.recharging for one in sheet.items):
        return fighter
    items = tuple(one.but(recharging=max(0, one.recharging - 1)) for one in sheet.items)
    return Fighter(sheet.but(items=items), fighter.stance)


def ready_in(turns: int) -> str:
    """When a weapon that is recharging can be used, in words."""
    return "ready next turn" if turns == 1 else f"ready in {counted(turns, 'turn')}"


def carried_on(campaign: Campaign, actor: Fighter[Character], command: Command) -> Command:
    """The command as the next attack of the routine that is under way, in the same manoeuvre."""
    left = [way.key for way in arms.wielded(campaign, actor.sheet) if way.key in actor.stance.attacks_left]
    weapon = command.weapon if command.weapon in left else next(iter(left), "")
    return replace(command, manoeuvre=actor.stance.manoeuvre, weapon=weapon, style="")


def offered(context: Context[Character], planned: Plan, way: Wielded | None) -> Plan:
    """The plan for one attack, with what a routine or a recharge changes in it."""
    if way is None:
        return planned
    campaign = context.campaign
    actor = context.actor
    command = planned.command
    whole = [] if actor.stance.attacks_left else arms.routine(campaign, actor.sheet)
    if whole and context.command.weapon != way.key:
        command = replace(command, weapon=ROUTINE)
        reaches = [one.weapon.reach for one in whole if not one.is_missile]
        planned = replace(planned, command=command, reach=None if way.is_missile else min(reaches))

    pickers = [
        _weapons(campaign, actor, one, whole) if one.field == "weapon" else one for one in planned.pickers
    ]
    ways = {one.key: one for one in arms.wielded(campaign, actor.sheet)}
    if following := [ways[key] for key in _after(campaign, actor, command, way) if key in ways]:
        then = f"Then {name_of(following).lower()}"
        options = (
            Option(
                "", then, "Rolling everything makes these attacks too, on the same target while it stands."
            ),
            Option(
                CHOOSE_EACH, f"{then}, one by one", "Stops before each, so that it can have another target."
            ),
        )
        pickers.append(Picker("then", "Then", options))
    if following or actor.stance.attacks_left:
        planned = replace(planned, title=f"{planned.title}: {way.name.lower()}")
    if not actor.stance.attacks_left:
        return replace(planned, pickers=tuple(pickers))
    return replace(
        planned,
        pickers=tuple(one for one in pickers if one.field != "style"),
        manoeuvres=tuple(one for one in planned.manoeuvres if one.key == command.manoeuvre),
        movement=planned.movement.brought_to(_UNDER_WAY, 0),
    )


def _weapons(campaign: Campaign, actor: Fighter[Character], picker: Picker, whole: list[Wielded]) -> Picker:
    """The weapons on offer: those left of a routine, or else the routine, each alone, and those not yet ready."""
    if left := actor.stance.attacks_left:
        return replace(picker, options=tuple(one for one in picker.options if one.key in left))
    options = list(picker.options)
    if whole:
        options.insert(
            0, Option(ROUTINE, name_of(whole), "Each attack has its own target, defence and rolls.")
        )
    for item in actor.sheet.items:
        if item.recharging and (weapon := arms.weapon_of(campaign, actor.sheet, item)):
            when = ready_in(item.recharging)
            options.append(Option(item.id, f"{weapon.name}: {when}", unavailable=f"{weapon.name} is {when}."))
    return replace(picker, options=tuple(options))
