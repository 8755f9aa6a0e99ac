"""A CRAN combatant's turn: carrying out what they chose."""

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import area_attack, attack, ground, routine, spells
from cran_desktop.rules.cran.combat.attack import Attack
from cran_desktop.rules.cran.combat.readying import readyings
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Context, Outcome, checked_range, moves, takes_aim
from cran_desktop.rules.interface.ground_hooks import Gaits
from cran_desktop.rules.interface.hit_effects import check_size
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say


def begin_turn(fighter: Fighter[Character]) -> Fighter[Character]:
    """The fighter as their turn begins: the last manoeuvre lapses, defences are restored, and weapons recharge."""
    return routine.recharged(fighter.with_stance(manoeuvre="", defences_used=0, attacks_left=()))


def manoeuvre_of(campaign: Campaign, command: Command) -> Manoeuvre:
    """The manoeuvre that a command names, or else the first on offer."""
    if command.manoeuvre:
        return campaign.get(Manoeuvre, command.manoeuvre)
    # Even with every manoeuvre retired, a fight must go on.
    return next(iter(campaign.offered(Manoeuvre)), None) or campaign.get(Manoeuvre, "attack")


def way_of(campaign: Campaign, character: Character, command: Command) -> Wielded | None:
    """The weapon asked for if it is still at hand, or else the first of a routine, or the first that is."""
    ways = arms.wielded(campaign, character)
    for way in ways:
        if way.key == command.weapon:
            return way
    return next(iter(arms.routine(campaign, character) or ways), None)


@cached_by_identity
def committed(actor: Fighter[Character], manoeuvre: Manoeuvre, command: Command) -> Fighter[Character]:
    """The actor in the style and manoeuvre chosen. Doing anything else abandons a spell."""
    if command.style and command.style != actor.sheet.style:
        actor = actor.with_sheet(style=command.style)
    if manoeuvre.action == "cast" and command.spell == actor.stance.spell:
        return actor.with_stance(manoeuvre=manoeuvre.id)
    return actor.with_stance(manoeuvre=manoeuvre.id, spell="", casting_turns=0)


@cached_by_identity
def attack_of(context: Context[Character]) -> Attack:
    """The attack that a command amounts to. Raises Refusal if the rules do not allow it."""
    campaign = context.campaign
    command = context.command
    manoeuvre = manoeuvre_of(campaign, command)
    actor = committed(context.actor, manoeuvre, command)
    way = way_of(campaign, actor.sheet, command)
    if way is None:
        lacking = "no hand" if stats.body_of(campaign, actor.sheet).hands else "nothing"
        raise Refusal(f"{actor.sheet.name} has {lacking} to attack with.")

    target = context.only_target()
    defender = target.fighter
    metres = context.metres_to(target)
    if way.is_missile:
        _check_shot(campaign, actor.sheet, manoeuvre, way, metres)
    check_size(manoeuvre, manoeuvre.largest, actor.sheet, defender.sheet)
    aimed_at = "" if defender.sheet.is_object or manoeuvre.no_damage else command.location
    location = stats.body_of(campaign, defender.sheet).location(aimed_at)
    from_ground = ground.circumstances(target.engagement, way.is_missile, command.unticked)
    return Attack(actor, defender, manoeuvre, way, location, command, metres or 0, from_ground)


@cached_by_identity
def area_attack_of(context: Context[Character]) -> area_attack.AreaAttack | None:
    """The attack that a command amounts to, if its weapon has an area. Raises Refusal if it is not allowed."""
    campaign = context.campaign
    manoeuvre = manoeuvre_of(campaign, context.command)
    actor = committed(context.actor, manoeuvre, context.command)
    way = way_of(campaign, actor.sheet, context.command)
    if way is None or way.weapon.area is None:
        return None
    metres = context.metres_to_area(way.weapon.area)
    _check_shot(campaign, actor.sheet, manoeuvre, way, metres)
    return area_attack.area_attack(context, actor, manoeuvre, way, metres or 0)


def lacks_ammunition(shooter: Character, way: Wielded) -> bool:
    """Whether the weapon needs ammunition that the shooter does not have."""
    if way.thrown or not way.is_missile or not way.weapon.ammunition:
        return False
    stock = arms.ammunition_for(shooter, way.weapon)
    if stock:
        return stock.quantity == 0
    # Nobody wants to count a foe's arrows, so a foe who was given none never runs out.
    return shooter.role == "party"


def _check_shot(
    campaign: Campaign, shooter: Character, manoeuvre: Manoeuvre, way: Wielded, metres: float | None
) -> None:
    """Raises Refusal unless the shot can be made: in that manoeuvre, loaded, with ammunition, and in range."""
    weapon = way.weapon
    if manoeuvre.action == "melee attack":
        raise Refusal(f"{manoeuvre.name} is for melee, and the {weapon.name.lower()} is used at range.")
    if way.item and way.item.turns_to_load:
        raise Refusal(f"The {weapon.name.lower()} is not loaded: that takes a Ready.")
    if lacks_ammunition(shooter, way):
        raise Refusal(f"{shooter.name} has no ammunition: {campaign.name_of(weapon.ammunition)}.")
    checked_range(weapon, weapon.max_range, metres)


def act(context: Context[Character]) -> Action[Outcome[Character]]:
    """Carries out a command: an attack, a turn of casting, or a manoeuvre that needs no dice."""
    campaign = context.campaign
    manoeuvre = manoeuvre_of(campaign, context.command)
    if manoeuvre.attacks and (on_an_area := area_attack_of(context)):
        outcome = yield from area_attack.resolve(campaign, on_an_area)
        return routine.spent(context, on_an_area.on_anyone.way, outcome)
    if manoeuvre.attacks:
        intended = attack_of(context)
        outcome = yield from attack.resolve(campaign, intended)
        return outcome if manoeuvre.no_damage else routine.spent(context, intended.way, outcome)
    actor = committed(context.actor, manoeuvre, context.command)
    if manoeuvre.action == "cast":
        return (yield from _cast(context, actor))

    gaits = ground.gaits(campaign) if context.walked else Gaits()
    only_moves = manoeuvre.id in (gaits.run, gaits.wait)
    if only_moves:
        sentence = moves(actor.sheet, context.walked, running=manoeuvre.id == gaits.run)
    elif manoeuvre.action == "aim":
        aim = min(actor.stance.aim + campaign.number("aim_bonus"), campaign.number("aim_limit"))
        actor = actor.with_stance(aim=aim)
        sentence = takes_aim(actor.sheet, aim)
    elif manoeuvre.action == "ready":
        choices = readyings(campaign, actor)
        readying = choices.get(context.command.ready, choices["other"])
        actor = readying.after
        sentence = readying.sentence
    else:
        sentence = message(
            "cran.turn.manoeuvre",
            "{who} chooses to {manoeuvre:lower}.",
            who=actor.sheet.person,
            manoeuvre=manoeuvre.named("do something"),
        )
    arithmetic = []
    if manoeuvre.defence:
        arithmetic.append(message("cran.turn.defence", "DEF {modifier:signed}", modifier=manoeuvre.defence))
    return Outcome((actor,), (say(sentence, arithmetic=arithmetic),), tells_move=only_moves)


def _cast(context: Context[Character], caster: Fighter[Character]) -> Action[Outcome[Character]]:
    """One turn of casting. The last brings the roll."""
    campaign = context.campaign
    command = context.command
    if not command.spell:
        raise Refusal(f"{caster.sheet.name} needs a spell to cast.")
    spell = campaign.get(Spell, command.spell)
    spells.target_for(campaign, caster.sheet, spell, command.modifier)  # Refuses what they cannot cast.

    turns = caster.stance.casting_turns + 1
    if turns >= spell.casting_time:
        done = caster.with_stance(spell="", casting_turns=0)
        subjects = [target.fighter for target in context.targets]
        return (yield from spells.cast(campaign, done, subjects, spell, command.modifier, context.footprint))

    if turns == 1:
        sentence = message("cran.spell.begins", "{who} begins to cast {spell}.")
    else:
        sentence = message("cran.spell.goes_on", "{who} goes on casting {spell}.")
    progress = message("cran.spell.progress", "turn {turn} of {turns}", turn=turns, turns=spell.casting_time)
    line = say(sentence.filled(who=caster.sheet.person, spell=spell.named("a spell")), arithmetic=[progress])
    return Outcome((caster.with_stance(spell=spell.id, casting_turns=turns),), (line,))
