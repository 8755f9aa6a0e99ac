"""What a CRAN combatant might do in a simulated fight."""

from dataclasses import replace

from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import actions, spells
from cran_desktop.rules.cran.combat.readying import readyings
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.cran.playtest import variables
from cran_desktop.rules.interface.simulation_hooks import (
    ALL_IN_REACH,
    AttackOption,
    SimulationHooks,
    shot_distance,
)
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign

_AIMED_AT = ("body", "head", "right arm", "left leg")


def _manoeuvre(campaign: Campaign, usual: str) -> str:
    """The bare rules' manoeuvre or, if the GM retired it, another that does the same."""
    entry = campaign.get(Manoeuvre, usual)
    alike = (one.id for one in campaign.offered(Manoeuvre) if one.action == entry.action)
    return usual if entry.offered else next(alike, usual)


def _usable(campaign: Campaign, character: Character) -> list[Wielded]:
    """The attacks that a simulated fighter would make. Nobody throws away their only weapon."""
    usable = []
    for way in arms.wielded(campaign, character):
        throws_the_last = way.thrown and way.item and way.item.quantity < 2
        if not throws_the_last and not actions.lacks_ammunition(character, way):
            usable.append(way)
    return usable


def _attack_with(
    campaign: Campaign, actor: Fighter[Character], way: Wielded, location: str = "body"
) -> AttackOption[Character]:
    """An attack with one weapon, counting any turns that it takes to load."""
    distance = shot_distance(way.weapon.max_range) if way.is_missile else None
    command = Command(
        manoeuvre=_manoeuvre(campaign, "attack"), weapon=way.key, location=location, distance=distance
    )
    if not way.item or not way.is_missile:
        return AttackOption(actor, command)
    loaded = replace(actor, sheet=actor.sheet.with_item(replace(way.item, turns_to_load=0)))
    loading = _ready(campaign, f"load {way.item.id}") if way.item.turns_to_load else None
    return AttackOption(loaded, command, 1 + way.item.turns_to_load, loading)


def _ready(campaign: Campaign, what: str) -> Command:
    return Command(manoeuvre=_manoeuvre(campaign, "ready"), ready=what)


def plain_command(campaign: Campaign, actor: Fighter[Character]) -> Command:
    """What plain tactics do: attack the body with the weapon in hand, loading it first if need be."""
    ways = _usable(campaign, actor.sheet)
    if not ways:
        return Command(manoeuvre=_manoeuvre(campaign, "wait"))
    option = _attack_with(campaign, actor, ways[0])
    return option.first_step or option.command


def _casting(campaign: Campaign, caster: Fighter[Character], spell: Spell) -> AttackOption[Character]:
    """Casting a spell, counting the turns that it still takes."""
    done = caster.stance.casting_turns if caster.stance.spell == spell.id else 0
    finishing = caster.with_stance(spell=spell.id, casting_turns=spell.casting_time - 1)
    command = Command(manoeuvre=_manoeuvre(campaign, "cast-spell"), spell=spell.id)
    return AttackOption(finishing, command, max(1, spell.casting_time - done))


def attack_options(campaign: Campaign, actor: Fighter[Character]) -> list[AttackOption[Character]]:
    """Each weapon at a few locations, each damaging spell, and for the unarmed each weapon they could draw."""
    ways = _usable(campaign, actor.sheet)
    armed = [way for way in ways if way.item]
    found = [_attack_with(campaign, actor, way, location) for way in armed or ways for location in _AIMED_AT]
    found += [_casting(campaign, actor, one) for one in spells.castable(campaign, actor.sheet) if one.damage]
    if not armed:
        for key, readying in readyings(campaign, actor).items():
            drawn = [way for way in _usable(campaign, readying.after.sheet) if way.item]
            if drawn:
                option = _attack_with(campaign, readying.after, drawn[0])
                found.append(replace(option, turns=option.turns + 1, first_step=_ready(campaign, key)))
    return found


def variants(campaign: Campaign, option: AttackOption[Character]) -> list[AttackOption[Character]]:
    """The same attack in each manoeuvre that suits it."""
    if option.first_step or option.command.spell:
        return []
    suited = ("attack", "melee attack") if option.command.distance is None else ("attack",)
    manoeuvres = [one for one in campaign.offered(Manoeuvre) if one.action in suited]
    return [
        replace(option, command=replace(option.command, manoeuvre=one.id))
        for one in manoeuvres
        if not any(_outdoes(other, one) for other in manoeuvres)
    ]


def _outdoes(one: Manoeuvre, other: Manoeuvre) -> bool:
    """Whether one manoeuvre is better in some way and worse in none, movement aside.

    The other's odds are then not worth working out.
    """
    leads = [
        one.at - other.at,
        one.defence - other.defence,
        one.damage - other.damage,
        one.extra_defences - other.extra_defences,
    ]
    return one.allows == other.allows and min(leads) >= 0 and max(leads) > 0


def outline(campaign: Campaign, character: Character) -> Character:
    """The character with no wounds, but for the locations that are out of action."""
    out = stats.out_of_action(campaign, character)
    injuries = (
        Injury(location=one.location, permanent=True)
        for one in character.wounds.injuries
        if one.location in out
    )
    return character.but(wounds=Wounds(injuries=tuple(injuries)))


def simplified(character: Character) -> Character:
    """The character with at most two of anything: only none, the last and more than one make a difference."""
    return character.but(items=tuple(one.but(quantity=min(2, one.quantity)) for one in character.items))


SIMULATION_HOOKS = SimulationHooks[Character](
    plain_command=plain_command,
    attack_options=attack_options,
    variants=variants,
    outline=outline,
    with_wounds_of=lambda character, other: character.but(wounds=other.wounds),
    simplified=simplified,
    lasting_injuries=lambda character: sum(one.permanent for one in character.wounds.injuries),
    tactics_descriptions={
        "plain": "Everyone attacks the body of the first enemy still standing, with the weapon in hand and the "
        "best defence left.",
        "smart": "Everyone picks the enemy, weapon, manoeuvre, location or damaging spell with the best odds, "
        "counting the risk of being hit back. The outnumbered are more careful.",
    },
    not_simulated="Movement and terrain, surprise, fleeing and surrender, aiming, healing, and spells that do no "
    f"damage. {ALL_IN_REACH}",
    variables=variables.variables_of,
    matchups=variables.matchups,
    fight_rules=variables.FIGHT_RULES,
)
