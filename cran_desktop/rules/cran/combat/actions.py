"""A combatant's turn: what can be chosen, and carrying the choice out."""

from dataclasses import replace

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import arms
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import attack, spells, wounds
from cran_desktop.rules.cran.combat.attack import Attack
from cran_desktop.rules.cran.combat.readying import readyings
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

Someone = Fighter[Character]


def begin_turn(fighter: Someone) -> Someone:
    return fighter.with_stance(manoeuvre="", defences_used=0)


def manoeuvre_of(campaign: Campaign, command: Command) -> Manoeuvre:
    if command.manoeuvre:
        return campaign.get(Manoeuvre, command.manoeuvre)
    # Even with every manoeuvre retired, a fight must go on.
    return next(iter(campaign.offered(Manoeuvre)), None) or campaign.get(Manoeuvre, "attack")


def way_of(campaign: Campaign, character: Character, command: Command) -> Wielded | None:
    """The weapon asked for if it is still at hand, or else the first that is."""
    ways = arms.wielded(campaign, character)
    return next((way for way in ways if way.key == command.weapon), ways[0] if ways else None)


@remembered
def committed(actor: Someone, manoeuvre: Manoeuvre, command: Command) -> Someone:
    """The actor in the style and manoeuvre chosen. Doing anything else abandons a spell."""
    if command.style and command.style != actor.sheet.style:
        actor = actor.with_sheet(style=command.style)
    if manoeuvre.action == "cast" and command.spell == actor.stance.spell:
        return actor.with_stance(manoeuvre=manoeuvre.id)
    return actor.with_stance(manoeuvre=manoeuvre.id, spell="", casting_turns=0)


@remembered
def attack_of(campaign: Campaign, actor: Someone, target: Someone | None, command: Command) -> Attack:
    """Raises Refusal if the rules do not allow it."""
    manoeuvre = manoeuvre_of(campaign, command)
    character = actor.sheet
    way = way_of(campaign, character, command)
    if way is None:
        raise Refusal(f"{character.name} has no hand to attack with.")
    if target is None or target.sheet.id == character.id:
        raise Refusal(f"{character.name} needs someone else to attack: choose a target.")
    if way.is_missile:
        _check_shot(campaign, character, manoeuvre, way, command.distance)
    location = "body" if target.sheet.is_object else wounds.location_named(command.location)
    return Attack(actor, target, manoeuvre, way, location, command)


def lacks_ammunition(shooter: Character, way: Wielded) -> bool:
    if way.thrown or not way.is_missile:
        return False
    stock = arms.ammunition_for(shooter, way.weapon)
    # Nobody wants to count a foe's arrows, so a foe who was given none never runs out.
    return stock.quantity == 0 if stock else bool(way.weapon.ammunition) and shooter.role == "party"


def _check_shot(
    campaign: Campaign, shooter: Character, manoeuvre: Manoeuvre, way: Wielded, metres: float | None
) -> None:
    weapon = way.weapon
    if manoeuvre.action == "melee attack":
        raise Refusal(f"{manoeuvre.name} is for melee, and the {weapon.name.lower()} is used at range.")
    if way.item and way.item.turns_to_load:
        raise Refusal(f"The {weapon.name.lower()} is not loaded: that takes a Ready.")
    if lacks_ammunition(shooter, way):
        raise Refusal(f"{shooter.name} has no ammunition: {campaign.name_of(weapon.ammunition)}.")
    if metres is None:
        raise Refusal("A shot needs a distance in metres.")
    if metres > weapon.max_range:
        raise Refusal(
            f"The {weapon.name.lower()} reaches {plain(weapon.max_range)} m, not {plain(metres)} m."
        )


def act(
    campaign: Campaign, actor: Someone, target: Someone | None, command: Command
) -> Action[Outcome[Character]]:
    manoeuvre = manoeuvre_of(campaign, command)
    actor = committed(actor, manoeuvre, command)
    if manoeuvre.attacks:
        return (yield from attack.resolve(campaign, attack_of(campaign, actor, target, command)))
    if manoeuvre.action == "cast":
        return (yield from _cast(campaign, actor, target, command))
    detail = f"DEF {signed(manoeuvre.defence)}" if manoeuvre.defence else ""
    if manoeuvre.action == "aim":
        aim = min(actor.stance.aim + campaign.number("aim_bonus"), campaign.number("aim_limit"))
        actor = actor.with_stance(aim=aim)
        told = f"takes aim: {signed(aim)} on the next shot"
    elif manoeuvre.action == "ready":
        choices = readyings(campaign, actor)
        readying = choices.get(command.ready, choices["other"])
        actor = readying.after
        told = readying.told
    else:
        told = f"chooses to {manoeuvre.name.lower()}"
    return Outcome((actor,), (say(f"{actor.sheet.name} {told}.", actor.sheet, detail=detail),))


def _cast(
    campaign: Campaign, caster: Someone, subject: Someone | None, command: Command
) -> Action[Outcome[Character]]:
    if not command.spell:
        raise Refusal(f"{caster.sheet.name} needs a spell to cast.")
    spell = campaign.get(Spell, command.spell)
    spells.target_for(campaign, caster.sheet, spell, command.modifier)
    turns = caster.stance.casting_turns + 1
    if turns >= spell.casting_time:
        done = Fighter(caster.sheet, replace(caster.stance, spell="", casting_turns=0))
        return (yield from spells.cast(campaign, done, subject, spell, command.modifier))
    text = f"{caster.sheet.name} {'begins to cast' if turns == 1 else 'goes on casting'} {spell.name}."
    line = say(text, caster.sheet, detail=f"turn {turns} of {spell.casting_time}")
    return Outcome((caster.with_stance(spell=spell.id, casting_turns=turns),), (line,))
