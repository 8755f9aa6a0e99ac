"""What a d100 combatant might do in a simulated fight."""

from cran_desktop.rules.d100.character import arms, magazines, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import actions, planning
from cran_desktop.rules.d100.combat.readying import readyings
from cran_desktop.rules.d100.playtest import variables
from cran_desktop.rules.interface.simulation_hooks import (
    ALL_IN_REACH,
    AttackOption,
    SimulationHooks,
    shot_distance,
)
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign


def attack_options(campaign: Campaign, actor: Fighter[Character]) -> list[AttackOption[Character]]:
    """An attack with each weapon, the one in hand first, and a burst with each that can fire one."""
    character = actor.sheet
    attack = actions.manoeuvre_of(campaign, Command())
    burst = actions.first_to(campaign, "burst")
    options = []
    for key, weapon in arms.weapons(campaign, character).items():
        distance = shot_distance(weapon.max_range) if weapon.max_range else None
        command = Command(manoeuvre=attack.id, weapon=key, distance=distance)
        left = magazines.rounds_left(character, key, weapon)
        if left != 0:
            options.append(AttackOption(actor, command))
        elif reloading := planning.before_shooting(campaign, character, weapon, command):
            loaded = readyings(campaign, actor)[reloading.ready].after
            options.append(AttackOption(loaded, command, 2, reloading))
        if burst and weapon.fires_bursts and left not in (0, 1):
            options.append(AttackOption(actor, command.but(manoeuvre=burst.id)))
    return options


def plain_command(campaign: Campaign, actor: Fighter[Character]) -> Command:
    """What plain tactics do: attack with the weapon in hand, reloading it first if need be."""
    option = attack_options(campaign, actor)[0]
    return option.first_step or option.command


def outline(campaign: Campaign, character: Character) -> Character:
    """The character with no damage, or with just enough to be wounded if they are."""
    damage = 0
    if stats.is_wounded(campaign, character):
        damage = stats.threshold(campaign, character, "wounded")
    # As a foe, because noting the skills that a party member used would only multiply the states.
    return character.but(damage=damage, role="foe")


SIMULATION_HOOKS = SimulationHooks[Character](
    plain_command=plain_command,
    attack_options=attack_options,
    outline=outline,
    with_wounds_of=lambda character, other: character.but(damage=other.damage),
    tactics_descriptions={
        "plain": "Everyone attacks the first enemy still standing, with the weapon in hand.",
        "smart": "Everyone picks the enemy and the weapon with the best odds.",
    },
    not_simulated=f"Movement and terrain, surprise, fleeing and surrender, aiming and healing. {ALL_IN_REACH}",
    variables=variables.variables_of,
    matchups=variables.matchups,
    fight_rules=variables.FIGHT_RULES,
)
