"""What a d100 combatant might do in a simulated fight."""

from collections.abc import Iterator
from dataclasses import replace

from cran_desktop.rules.d100.character import arms, magazines, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import actions, planning
from cran_desktop.rules.d100.combat.readying import readyings
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.d100.playtest import variables
from cran_desktop.rules.d100.use_hooks import USE_HOOKS
from cran_desktop.rules.interface.simulation_hooks import ActionOption, SimulationHooks
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.interface.using_in_a_turn import likely_tries
from cran_desktop.rules.model.campaign import Campaign


def _attacks(campaign: Campaign, actor: Fighter[Character]) -> Iterator[ActionOption[Character]]:
    """An attack with each weapon, the one in hand first, and a burst with each that can fire one."""
    character = actor.sheet
    attack = actions.manoeuvre_of(campaign, Command())
    burst = actions.first_to(campaign, "burst")
    for key, weapon in arms.weapons(campaign, character).items():
        option = ActionOption(actor, Command(manoeuvre=attack.id, weapon=key), on_hit=weapon.effects)
        left = magazines.rounds_left(character, key, weapon)
        if left != 0:
            yield option
        elif reloading := planning.before_shooting(campaign, character, weapon, option.command):
            loaded = readyings(campaign, actor)[reloading.ready].after
            yield replace(option, actor=loaded, turns=2, first_step=reloading)
        if burst and weapon.fires_bursts and left not in (0, 1):
            yield option.in_manoeuvre(burst.id)


def usual_action(campaign: Campaign, actor: Fighter[Character]) -> ActionOption[Character]:
    """What plain tactics do: attack with the weapon in hand, reloading it first if need be."""
    return next(_attacks(campaign, actor))


def all_actions(campaign: Campaign, actor: Fighter[Character]) -> list[ActionOption[Character]]:
    """Each attack, first aid, skills that have effects, tricks, standing up, and picking up a weapon to attack."""
    found = list(_attacks(campaign, actor))
    if aid := actions.first_to(campaign, "first aid"):
        found.append(ActionOption(actor, Command(manoeuvre=aid.id)))
    skills = (one.id for one in campaign.offered(Skill) if one.effects)
    found += [ActionOption(actor, one) for one in likely_tries(USE_HOOKS, campaign, actor.sheet, skills)]
    tricks = (one for one in campaign.offered(Manoeuvre) if one.attacks and one.no_damage)
    found += [ActionOption(actor, Command(manoeuvre=one.id), on_hit=one.effects) for one in tricks]
    ready = actions.first_to(campaign, "ready")
    at_hand = arms.weapons(campaign, actor.sheet)
    for key, readying in readyings(campaign, actor).items() if ready else ():
        step = Command(manoeuvre=ready.id if ready else "", ready=key)
        if readying.after.stance.situations != actor.stance.situations:
            found.append(ActionOption(actor, step))
        for option in _attacks(campaign, readying.after):
            if option.command.weapon not in at_hand:
                found.append(replace(option, turns=option.turns + 1, first_step=step))
    return found


def idle_manoeuvre(campaign: Campaign, actor: Fighter[Character]) -> str:
    """Aim, for someone with a ranged weapon in hand."""
    aim = actions.first_to(campaign, "aim")
    return aim.id if aim and arms.usual_weapon(campaign, actor.sheet).max_range else ""


def simplified(campaign: Campaign, character: Character) -> Character:
    """The character with their armour whole, and no note of the skills that they have used.

    Of things and rounds, only none, the last and more make a difference.
    """
    low = {
        item.id
        for item, weapon in magazines.not_full(campaign, character)
        if weapon.magazine - item.fired < 2
    }
    items = (
        one.but(quantity=min(2, one.quantity), fired=one.fired if one.id in low else 0, armour_lost=0)
        for one in character.items
    )
    practice = (one.but(used=False) for one in character.practice if one.points or one.edit)
    return character.but(items=tuple(items), armour_lost=0, practice=tuple(practice))


def outline(campaign: Campaign, character: Character) -> Character:
    """The character with no damage, or with just enough to be wounded if they are."""
    damage = 0
    if stats.is_wounded(campaign, character):
        damage = stats.threshold(campaign, character, "wounded")
    # As a foe, because noting the skills that a party member used would only multiply the states.
    return character.but(damage=damage, treated=0, role="foe")


SIMULATION_HOOKS = SimulationHooks[Character](
    usual_action=usual_action,
    actions=all_actions,
    idle_manoeuvre=idle_manoeuvre,
    simplified=simplified,
    outline=outline,
    with_wounds_of=lambda character, other: character.but(damage=other.damage, treated=other.treated),
    variables=variables.variables_of,
    matchups=variables.matchups,
    fight_rules=variables.FIGHT_RULES,
)
