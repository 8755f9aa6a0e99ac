"""What a CRAN combatant might do in a simulated fight."""

from dataclasses import replace

from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import actions, spells
from cran_desktop.rules.cran.combat.readying import readyings
from cran_desktop.rules.cran.entries import Ability, Spell, Task
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.cran.playtest import variables
from cran_desktop.rules.cran.use_hooks import USE_HOOKS
from cran_desktop.rules.interface.simulation_hooks import ActionOption, SimulationHooks
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.interface.using_in_a_turn import likely_tries
from cran_desktop.rules.model.campaign import Campaign

_AIMED_AT = ("body", "head", "right arm", "left leg")  # Of those that the target has.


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
) -> ActionOption[Character]:
    """An attack with one weapon, counting any turns that it takes to load. One of a routine begins the whole."""
    manoeuvre = actor.stance.manoeuvre if actor.stance.attacks_left else _manoeuvre(campaign, "attack")
    command = Command(manoeuvre=manoeuvre, weapon=way.key, location=location)
    option = ActionOption(actor, command, on_hit=way.weapon.effects)
    if way.item and way.is_missile and way.item.turns_to_load:
        loaded = replace(actor, sheet=actor.sheet.with_item(replace(way.item, turns_to_load=0)))
        loading = _ready(campaign, f"load {way.item.id}")
        return replace(option, actor=loaded, turns=1 + way.item.turns_to_load, first_step=loading)
    routine = [] if actor.stance.attacks_left else arms.routine(campaign, actor.sheet)
    if way not in routine[:1]:
        return option
    following = tuple(command.but(weapon=one.key, location="body") for one in routine[1:])
    return replace(option, command=command.but(weapon=arms.ROUTINE), followed_by=following)


def _ready(campaign: Campaign, what: str) -> Command:
    return Command(manoeuvre=_manoeuvre(campaign, "ready"), ready=what)


def _ways(campaign: Campaign, actor: Fighter[Character]) -> list[Wielded]:
    """The attacks with which a turn can begin or go on, the usual one first."""
    ways = _usable(campaign, actor.sheet)
    if left := actor.stance.attacks_left:
        return [way for way in ways if way.key in left and not (way.item and way.item.turns_to_load)]
    routine = arms.routine(campaign, actor.sheet)
    if not routine or routine[0] not in ways:
        return ways
    return [
        routine[0] if way in routine else way for way in ways if way not in routine[1:] or way == routine[0]
    ]


def usual_action(campaign: Campaign, actor: Fighter[Character]) -> ActionOption[Character]:
    """What plain tactics do: attack the body with the weapon in hand, loading it first if need be."""
    ways = _ways(campaign, actor)
    if not ways:
        return ActionOption(actor, Command(manoeuvre=_manoeuvre(campaign, "wait")))
    return _attack_with(campaign, actor, ways[0])


def _casting(campaign: Campaign, caster: Fighter[Character], spell: Spell) -> ActionOption[Character]:
    """Casting a spell, counting the turns that it still takes."""
    done = caster.stance.casting_turns if caster.stance.spell == spell.id else 0
    finishing = caster.with_stance(spell=spell.id, casting_turns=spell.casting_time - 1)
    command = Command(manoeuvre=_manoeuvre(campaign, "cast-spell"), spell=spell.id)
    return ActionOption(finishing, command, max(1, spell.casting_time - done))


def _has_rules(spell: Spell) -> bool:
    """Whether a spell does something to its subject that the app knows. Many only do what their description says."""
    lasts = spell.duration and spell.effects
    return bool(spell.damage or spell.healing or lasts or spell.more_effects)


def all_actions(campaign: Campaign, actor: Fighter[Character]) -> list[ActionOption[Character]]:
    """Each weapon at a few locations, each spell and task that has rules, tricks, and what a Ready can lead to."""
    ways = _ways(campaign, actor)
    if actor.stance.attacks_left:
        return [_attack_with(campaign, actor, way) for way in ways]
    armed = [way for way in ways if way.item]
    found = [
        _attack_with(campaign, actor, way, location)
        for way in armed or ways
        for location in (("body",) if way.weapon.area else _AIMED_AT)
    ]
    castable = spells.castable(campaign, actor.sheet)
    found += [_casting(campaign, actor, spell) for spell in castable if _has_rules(spell)]
    tasks = (one.id for one in campaign.offered(Task) if one.effects)
    found += [ActionOption(actor, one) for one in likely_tries(USE_HOOKS, campaign, actor.sheet, tasks)]
    for way in [way for way in ways if not way.is_missile][:1]:
        tricks = (one for one in campaign.offered(Manoeuvre) if one.attacks and one.no_damage)
        found += [
            ActionOption(actor, Command(manoeuvre=one.id, weapon=way.key), on_hit=one.effects)
            for one in tricks
        ]
    return found + _after_a_ready(campaign, actor, armed)


def _after_a_ready(
    campaign: Campaign, actor: Fighter[Character], armed: list[Wielded]
) -> list[ActionOption[Character]]:
    """Standing up, and an attack with each weapon that could be drawn and is of a kind that none in hand is."""
    found = []
    in_hand = {way.is_missile for way in armed}
    drawn = {way.key for way in armed}
    for key, readying in readyings(campaign, actor).items():
        if readying.after.stance.situations != actor.stance.situations:
            found.append(ActionOption(actor, _ready(campaign, key)))
        for way in _usable(campaign, readying.after.sheet):
            if way.item and way.key not in drawn and way.is_missile not in in_hand:
                drawn.add(way.key)
                option = _attack_with(campaign, readying.after, way)
                found.append(replace(option, turns=option.turns + 1, first_step=_ready(campaign, key)))
    return found


def idle_manoeuvre(campaign: Campaign, actor: Fighter[Character]) -> str:
    """Aim, for someone with a missile weapon in hand."""
    aiming = (one.id for one in campaign.offered(Manoeuvre) if one.action == "aim")
    return next(aiming, "") if arms.first_wielded(campaign, actor.sheet).is_missile else ""


def only_described(campaign: Campaign, character: Character) -> list[str]:
    """The abilities and spells that change no number."""
    abilities = (campaign.find(Ability, one) for one in character.abilities)
    names = [one.name for one in abilities if one and not one.effects]
    return names + [one.name for one in spells.castable(campaign, character) if not _has_rules(one)]


def variants(campaign: Campaign, option: ActionOption[Character]) -> list[ActionOption[Character]]:
    """The same attack in each manoeuvre that suits it."""
    way = actions.way_of(campaign, option.actor.sheet, option.command)
    if option.first_step or option.command.spell or way is None:
        return []
    suited = ("attack",) if way.is_missile else ("attack", "melee attack")
    manoeuvres = [one for one in campaign.offered(Manoeuvre) if one.action in suited and not one.effects]
    return [
        option.in_manoeuvre(one.id)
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


def simplified(campaign: Campaign, character: Character) -> Character:
    """The character with at most two of anything: only none, the last and more than one make a difference."""
    return character.but(items=tuple(one.but(quantity=min(2, one.quantity)) for one in character.items))


SIMULATION_HOOKS = SimulationHooks[Character](
    usual_action=usual_action,
    actions=all_actions,
    idle_manoeuvre=idle_manoeuvre,
    variants=variants,
    outline=outline,
    with_wounds_of=lambda character, other: character.but(wounds=other.wounds),
    simplified=simplified,
    landing_stats=("AT", "DEF"),
    lasting_injuries=lambda character: sum(one.permanent for one in character.wounds.injuries),
    only_described=only_described,
    variables=variables.variables_of,
    matchups=variables.matchups,
    fight_rules=variables.FIGHT_RULES,
)
