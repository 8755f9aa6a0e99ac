"""A d100 combatant's turn: carrying out what they chose."""

from dataclasses import replace

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import GM, Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import area_attack, attack, first_aid
from cran_desktop.rules.d100.combat.effect_hooks import GRAPPLE
from cran_desktop.rules.d100.combat.readying import readyings
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Context, Outcome, moves, takes_aim
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import unless_rooted
from cran_desktop.rules.model.log import say


def begin_turn(fighter: Fighter[Character]) -> Fighter[Character]:
    """The fighter as their turn begins: the last manoeuvre lapses."""
    return fighter.with_stance(manoeuvre="")


def manoeuvre_of(campaign: Campaign, command: Command) -> Manoeuvre:
    """The manoeuvre that a command names, or else the first plain attack on offer."""
    if command.manoeuvre:
        return campaign.get(Manoeuvre, command.manoeuvre)
    # Even with every attack retired, a fight must go on.
    return first_to(campaign, "attack") or campaign.get(Manoeuvre, "attack")


def first_to(campaign: Campaign, action: str) -> Manoeuvre | None:
    """The first manoeuvre on offer with that action, whatever the GM has called it."""
    return next((one for one in campaign.offered(Manoeuvre) if one.action == action), None)


def weapons_for(campaign: Campaign, character: Character, manoeuvre: Manoeuvre) -> dict[str, Weapon]:
    """Those of the character's weapons that suit a manoeuvre, by item id."""
    if manoeuvre.attacks and manoeuvre.no_damage:
        return {
            GRAPPLE: Weapon(id=GRAPPLE, name=manoeuvre.name, skill=manoeuvre.skill or GRAPPLE, damage="0")
        }
    weapons = arms.weapons(campaign, character)
    if manoeuvre.action == "burst":
        return {key: weapon for key, weapon in weapons.items() if weapon.fires_bursts}
    if manoeuvre.action == "melee attack":
        return {key: weapon for key, weapon in weapons.items() if not weapon.is_shot}
    return weapons


@cached_by_identity
def chosen_weapon(campaign: Campaign, character: Character, command: Command) -> tuple[str, Weapon]:
    """The weapon asked for if it suits the manoeuvre, or else the first that does, with its item's id."""
    weapons = weapons_for(campaign, character, manoeuvre_of(campaign, command))
    if not weapons:
        raise Refusal(f"{character.name} has no weapon that fires bursts.")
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
def attack_of(context: Context[Character]) -> attack.Attack | area_attack.AreaAttack:
    """The attack that a command amounts to, with the weapon drawn. Raises Refusal if it cannot be made."""
    actor = context.actor
    manoeuvre = manoeuvre_of(context.campaign, context.command)
    key, weapon = chosen_weapon(context.campaign, actor.sheet, context.command)
    attacker = Fighter(_drawn(context.campaign, actor.sheet, key), actor.stance.but(manoeuvre=manoeuvre.id))
    if weapon.area:
        return area_attack.area_attack(context, attacker, manoeuvre, key, weapon)
    return attack.attack_of(context, attacker, manoeuvre, key, weapon)


def first_aid_of(context: Context[Character], manoeuvre: Manoeuvre) -> first_aid.FirstAid:
    """The first aid that a command amounts to. With no target, it is on oneself."""
    helper = context.actor.with_stance(manoeuvre=manoeuvre.id)
    skill = first_aid.skill_of(context.campaign, manoeuvre)
    target = first_aid.rating(context.campaign, helper.sheet, skill).plus(manoeuvre.name, manoeuvre.to_hit)
    patient = context.first_target or helper
    return first_aid.FirstAid(helper, patient, skill, target.plus(GM, context.command.modifier))


def act(context: Context[Character]) -> Action[Outcome[Character]]:
    """Carries out a command: an attack, first aid, or a manoeuvre that needs no dice."""
    campaign = context.campaign
    manoeuvre = manoeuvre_of(campaign, context.command)
    if manoeuvre.attacks:
        intended = attack_of(context)
        if isinstance(intended, area_attack.AreaAttack):
            return (yield from area_attack.resolve(campaign, intended))
        return (yield from attack.resolve(campaign, intended))
    if manoeuvre.action == "first aid":
        return (yield from first_aid.resolve(campaign, first_aid_of(context, manoeuvre)))

    actor = context.actor.with_stance(manoeuvre=manoeuvre.id)
    sheet = actor.sheet
    if manoeuvre.action == "aim":
        aim = min(actor.stance.aim + campaign.number("aim_bonus"), campaign.number("aim_limit"))
        actor = actor.with_stance(aim=aim)
        sentence = takes_aim(sheet, aim)
    elif manoeuvre.action == "ready":
        choices = readyings(campaign, actor)
        chosen = choices.get(context.command.ready) or next(iter(choices.values()))
        actor = chosen.after
        sentence = chosen.sentence
    elif manoeuvre.id not in ("run", "wait"):
        sentence = message(
            "d100.turn.chooses",
            "{who} chooses {manoeuvre}.",
            who=sheet.person,
            manoeuvre=manoeuvre.named("a manoeuvre"),
        )
    elif context.walked:
        told = moves(sheet, context.walked, running=manoeuvre.id == "run")
        return Outcome((actor,), (say(told),), tells_move=True)
    elif manoeuvre.id == "run":
        metres = sheet.amount(movement(campaign, sheet, manoeuvre).value)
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


def movement(campaign: Campaign, character: Character, manoeuvre: Manoeuvre) -> Sum:
    """How many metres the character may move in a manoeuvre."""
    return unless_rooted(character, _allowance(campaign, character, manoeuvre))


def _allowance(campaign: Campaign, character: Character, manoeuvre: Manoeuvre) -> Sum:
    if manoeuvre.movement == "full":
        return stats.running_speed(campaign, character)
    if manoeuvre.movement == "half":
        return stats.acting_speed(campaign, character)
    if manoeuvre.movement == "walk":
        return Sum.of(message("d100.term.walking", "walking"), campaign.number("walk"))
    return Sum.of(manoeuvre.name, 0)
