"""How combatants choose when nobody plays them, in a simulated fight and at the table."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Literal

from cran_desktop.rules.analysis import hazards, plain_tactics, routes, smart_tactics
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.repertoire import Repertoire
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.combat import routine
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Start, Target
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign

Tactics = Literal["plain", "smart"]
TACTICS: tuple[Tactics, ...] = ("plain", "smart")
_MOST_KEPT_AT_THE_TABLE = 50_000  # In the units of `StateCache.size`.


def order_for(field: Battlefield, place: int, own: Repertoire, tactics: Tactics) -> Order | None:
    """What someone does next, by those tactics and in their own manner. None if their routine can get at nobody."""
    if own.is_in_a_routine:
        return _next_of_routine(field, place, own, tactics)
    order = hazards.shaking_off(field, place, own) or _against_the_enemy(field, place, own, tactics)
    if field.has_zone_effects and field.manners[place] != "holds its ground":
        return hazards.out_of_harm(field, place, own, order)
    return order


def _against_the_enemy(field: Battlefield, place: int, own: Repertoire, tactics: Tactics) -> Order:
    enemies = field.targets[place]
    if not enemies:
        return Order(own.idle)
    manner = field.manners[place]
    choose = (
        plain_tactics.choose
        if tactics == "plain" or manner == "goes for the nearest"
        else smart_tactics.choose
    )
    if manner == "goes for the weakest":
        order = choose(field, place, own, (min(enemies, key=partial(_health_left, field)),))
        if order.option is not own.wait or order.path or order.opens:
            return order
    return choose(field, place, own, enemies)


def _next_of_routine(field: Battlefield, place: int, own: Repertoire, tactics: Tactics) -> Order | None:
    enemies = field.targets[place]
    if field.terrain:
        enemies = routes.by_distance(field, place, enemies)
    manner = field.manners[place]
    if manner == "goes for the weakest" or (tactics == "smart" and manner != "goes for the nearest"):
        enemies = tuple(sorted(enemies, key=partial(_health_left, field)))
    orders = (field.aimed(place, line[0], enemy) for enemy in enemies for line in own.attacks)
    return next(filter(None, orders), None)


def _health_left(field: Battlefield, place: int) -> int:
    vitals = field.lineup[place].vitals
    return vitals.limit - vitals.damage


@lru_cache(maxsize=1)
def _table_cache(system: RuleSystem[Any], campaign: Campaign) -> StateCache:
    return StateCache(system, campaign)


def command_for(scene: Scene, tactics: Tactics = "smart", states: StateCache | None = None) -> Command:
    """What tactics would have whoever is acting do. They know only of the enemies of whom that one knows."""
    if states is None:
        states = _table_cache(scene.system, scene.campaign)
        if states.size > _MOST_KEPT_AT_THE_TABLE:
            states.forget()
    return command_on(Battlefield(states, scene), tactics)


def command_on(field: Battlefield, tactics: Tactics) -> Command:
    """The same, for a battlefield that has just been loaded."""
    scene = field.scene
    place = field.places[scene.fight.acting]
    state = field.lineup[place]
    own = field.repertoire(place)
    is_helpless = conditions.stops_acting(state.fighter.sheet)
    order = Order(own.wait) if is_helpless else order_for(field, place, own, tactics)
    return field.command_of(place, order) if order else routine.next_attack(scene) or Command()


def counterattack(
    system: RuleSystem[Any],
    campaign: Campaign,
    enemy: Fighter[Any],
    victim: Fighter[Any],
    metres: float | None = None,
) -> Start:
    """The enemy's plain attack. If it is a shot, it is from `metres` where that is known."""
    usual = Repertoire(system, campaign, enemy).usual
    engagement = Engagement(metres) if metres else usual.unplaced
    command = replace(usual.command, target=victim.sheet.id)
    return partial(system.act, Context(campaign, enemy, command, (Target(victim, engagement),)))
