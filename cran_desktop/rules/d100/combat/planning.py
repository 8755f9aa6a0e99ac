"""What a d100 combatant is offered for their turn, and what the choice so far amounts to."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, magazines
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import actions, area_attack, attack, first_aid, situations
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.combat.readying import picking_up_key, readyings, reloading_key
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.ground.engagement import DISTANCE, USUAL_REACH, Engagement
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.ground_hooks import Creature, Gaits, GroundHooks
from cran_desktop.rules.interface.readying import with_ready_picker
from cran_desktop.rules.interface.turn import Command, Picker, Plan
from cran_desktop.rules.model.area import Area, range_words
from cran_desktop.rules.model.campaign import Campaign


def gaits(campaign: Campaign) -> Gaits:
    """The first manoeuvres on offer that do what a charge, Run and Wait do, whatever the GM has called them."""

    def first(action: str, movement: str) -> str:
        offered = campaign.offered(Manoeuvre)
        return next((one.id for one in offered if (one.action, one.movement) == (action, movement)), "")

    return Gaits(first("melee attack", "full"), first("nothing", "full"), first("nothing", "walk"))


def _allowance(campaign: Campaign, carrier: Character, manoeuvre: str) -> Sum:
    return actions.movement(campaign, carrier, campaign.get(Manoeuvre, manoeuvre))


def _creature(campaign: Campaign, character: Character) -> Creature:
    return "beast" if arms.is_beast(campaign, character) else "person"


GROUND_HOOKS = GroundHooks(
    gaits=gaits,
    allowance=_allowance,
    top_speed=lambda campaign, vehicle: vehicle.speed or 0,
    creature=_creature,
    range_band=attack.range_modifier,
    covers=situations.covers,
    zone_situations=situations.of_zones,
    scatter=area_attack.furthest_scatter,
)


def numbers_of(manoeuvre: Manoeuvre) -> str:
    """What a manoeuvre changes, such as "+10 to the roll, −20 to resist"."""
    numbers = {"to the roll": manoeuvre.to_hit, "to resist": manoeuvre.defence}
    return ", ".join(f"{signed(number)} {words}" for words, number in numbers.items() if number)


def _options(campaign: Campaign, character: Character, chosen: Manoeuvre) -> tuple[Option, ...]:
    """The manoeuvres on offer. Only someone with a weapon for it is offered a burst, and a beast gives no first aid."""
    shoots = any(weapon.is_shot for weapon in arms.weapons(campaign, character).values())
    is_beast = arms.is_beast(campaign, character)
    options = []
    for one in campaign.offered(Manoeuvre) or (chosen,):
        if actions.weapons_for(campaign, character, one):
            detail = "\n".join(filter(None, [numbers_of(one), one.description]))
            unavailable = "Aiming needs a ranged weapon." if one.action == "aim" and not shoots else ""
            hidden = is_beast and one is not chosen and (bool(unavailable) or one.action == "first aid")
            options.append(Option(one.id, one.name, detail, unavailable, hidden=hidden, folded=one.no_damage))
    return tuple(options)


def plan(context: Context[Character]) -> Plan:
    """The command with its gaps filled, and all that could be chosen instead."""
    campaign = context.campaign
    character = context.actor.sheet
    manoeuvre = campaign.find(Manoeuvre, context.command.manoeuvre)
    if not (manoeuvre and actions.weapons_for(campaign, character, manoeuvre)):
        manoeuvre = actions.manoeuvre_of(campaign, Command())
    context = replace(context, command=replace(context.command, manoeuvre=manoeuvre.id))
    base = Plan(
        command=context.command,
        title=f"{character.name}: {manoeuvre.name}",
        manoeuvres=_options(campaign, character, manoeuvre),
        movement=actions.movement(campaign, character, manoeuvre),
    )
    if manoeuvre.attacks:
        return _plan_attack(context, manoeuvre, base)
    if manoeuvre.action == "first aid":
        return _plan_first_aid(context, manoeuvre, base)
    if manoeuvre.action == "ready":
        return with_ready_picker(base, readyings(campaign, context.actor))
    return base


def _plan_first_aid(context: Context[Character], manoeuvre: Manoeuvre, base: Plan) -> Plan:
    aid = actions.first_aid_of(context, manoeuvre)
    patient = aid.patient.sheet
    whom = "themselves" if patient.id == aid.helper.sheet.id else patient.name
    return replace(
        base,
        command=replace(base.command, distance=None),
        title=f"{aid.helper.sheet.name} gives {whom} first aid",
        takes_target=True,
        meant_for="wounded friend",
        rating_name="Target",
        rating=aid.target,
        does=first_aid.in_words(context.campaign, patient) if first_aid.treatable(patient) else "",
        refusal=first_aid.why_not(context.campaign, patient),
        reach=USUAL_REACH,
    )


def _plan_attack(context: Context[Character], manoeuvre: Manoeuvre, base: Plan) -> Plan:
    campaign = context.campaign
    character = context.actor.sheet
    key, weapon = actions.chosen_weapon(campaign, character, context.command)
    is_ranged = weapon.is_shot
    title = f"{character.name} attacks"
    if weapon.area:
        title += f" with the {weapon.name.lower()}"
    elif context.first_target:
        title += f" {context.first_target.sheet.name}"
    command = replace(base.command, weapon=key, distance=base.command.distance if is_ranged else None)
    planned = replace(
        base,
        command=command,
        title=title,
        pickers=() if manoeuvre.no_damage else (_weapon_picker(campaign, character, manoeuvre),),
        situations=situations.tickable(campaign, is_ranged),
        attacks=True,
        takes_target=True,
        takes_distance=is_ranged,
        rating_name="Target",
        reach=None if is_ranged else weapon.reach,
        max_range=weapon.max_range or None,
        first=_rearming(campaign, context, key) or before_shooting(campaign, character, weapon, command),
        does=hit_effects.in_words(EFFECT_HOOKS, campaign, weapon, manoeuvre),
    )
    if weapon.area:
        planned = _over_an_area(context, planned, weapon.area)
    elif context.targets:
        terms = attack.ground_terms(campaign, context.targets[0].engagement, is_ranged)
        planned = replace(planned, ground_terms=context.offered(terms))
    try:
        intended = actions.attack_of(context)
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
    planned = replace(planned, rating=intended.target)
    if weapon.area:  # Even a miss comes down somewhere.
        return planned
    aim = actions.first_to(campaign, "aim") if is_ranged else None
    return replace(
        planned,
        shortfall=max(0, 1 - percentile.highest_success(campaign, intended.target.value)),
        aim_manoeuvre=aim.id if aim else "",
        aim_left=campaign.number("aim_limit") - context.actor.stance.aim,
    )


def _over_an_area(context: Context[Character], base: Plan, area: Area) -> Plan:
    """The plan as a shot at a point. Of the ground, only the range to a circle and the attacker's zones count."""
    planned = replace(base.over(area), situations=situations.tickable_for_area(context.campaign))
    if context.footprint is None:
        return planned
    engagement = Engagement(context.footprint.metres, attacker_in=context.actor_in)
    terms = attack.ground_terms(context.campaign, engagement, is_shot=True)
    return replace(planned, ground_terms=tuple(one for one in terms if area.is_circle or one.key != DISTANCE))


def _rearming(campaign: Campaign, context: Context[Character], weapon: str) -> Command | None:
    """A Ready to pick up a weapon, for someone who is down to their fists and did not choose that."""
    dropped = next((item for item in context.actor.sheet.items if item.is_left_behind), None)
    ready = actions.first_to(campaign, "ready")
    if dropped is None or ready is None or weapon != arms.PUNCH or context.command.weapon == weapon:
        return None
    return replace(context.command, manoeuvre=ready.id, ready=picking_up_key(dropped.id), weapon="")


def before_shooting(
    campaign: Campaign, character: Character, weapon: Weapon, command: Command
) -> Command | None:
    """What to do instead, if the command's weapon has too few rounds for it: fire the last, or reload."""
    left = magazines.rounds_left(character, command.weapon, weapon)
    if left == 1 and actions.manoeuvre_of(campaign, command).action == "burst":
        return replace(command, manoeuvre="")
    if left != 0 or magazines.why_not_reload(campaign, character, weapon):
        return None
    ready = actions.first_to(campaign, "ready")
    return replace(command, manoeuvre=ready.id, ready=reloading_key(command.weapon)) if ready else None


def _weapon_picker(campaign: Campaign, character: Character, manoeuvre: Manoeuvre) -> Picker:
    options = []
    for key, weapon in actions.weapons_for(campaign, character, manoeuvre).items():
        # Short, since a narrow button cuts the middle out of its label.
        label = weapon.name if weapon.damage == "0" else f"{weapon.name} {weapon.damage}"
        if (left := magazines.rounds_left(character, key, weapon)) is not None:
            label += f", {left} left"
        if weapon.used_up:
            label += f", {sum(item.quantity for item in character.items if item.id == key)} left"
        rating = f"to hit {plain(arms.attack_rating(campaign, character, weapon).value)}"
        covers = range_words(weapon.max_range, weapon.area and weapon.area.but(stays=None))
        options.append(Option(key, label, " · ".join(filter(None, [rating, covers]))))
    return Picker("weapon", "Weapon", tuple(options))
