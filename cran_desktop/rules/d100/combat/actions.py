"""A d100 combatant's turn: carrying out what they chose."""

from dataclasses import replace

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import attack
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.action import Context, Outcome, moves, takes_aim
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

MANOEUVRES = {
    "attack": Option("attack", "Attack", "Strike or shoot, and move up to half the run."),
    "aim": Option("aim", "Aim", "Steady the next shot."),
    "run": Option("run", "Run", "Cover the full run and do nothing else."),
    "wait": Option("wait", "Wait", "Walk, talk or watch."),
}


def begin_turn(fighter: Fighter[Character]) -> Fighter[Character]:
    """The fighter as their turn begins: the last manoeuvre lapses."""
    return fighter.with_stance(manoeuvre="")


@cached_by_identity
def chosen_weapon(campaign: Campaign, character: Character, command: Command) -> tuple[str, Weapon]:
    """The weapon asked for if the character still has it, or else their usual one, with its item's id."""
    weapons = arms.weapons(campaign, character)
    key = command.weapon if command.weapon in weapons else next(iter(weapons))
    return key, weapons[key]


@cached_by_identity
def _drawn(campaign: Campaign, character: Character, key: str) -> Character:
    """The character with that weapon in hand. If it was put away, it takes the place of the others."""
    if not any(item.id == key and not item.ready for item in character.items):
        return character
    weapons = arms.weapons(campaign, character)
    items = (replace(item, ready=item.id == key) if item.id in weapons else item for item in character.items)
    return replace(character, items=tuple(items))


@cached_by_identity
def _attack_of(context: Context[Character]) -> attack.Attack:
    """The attack that a command amounts to, with the weapon drawn."""
    actor = context.actor
    key, weapon = chosen_weapon(context.campaign, actor.sheet, context.command)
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
    elif context.walked:
        told = moves(sheet, context.walked, running=manoeuvre == "run")
        return Outcome((actor,), (say(told),), tells_move=True)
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
