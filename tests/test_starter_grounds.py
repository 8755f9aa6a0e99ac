"""The ground of each starter fight: everyone stands somewhere sensible, and the fight can be played there."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations, count
from random import Random

import pytest

from cran_desktop.exchange.files.starters import starter_campaign, starter_records
from cran_desktop.rules.combat import movement, planning, play, sides, suggestions, turn_order
from cran_desktop.rules.combat.fight import PARTY, Fight, Pending, Scene
from cran_desktop.rules.combat.positions import walker_of
from cran_desktop.rules.ground import geometry, paths
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS


@cache
def scenes(party=True):
    """Every starter fight on its ground, by its id."""
    found = {}
    for system in SYSTEMS.values():
        records = starter_records(system, map(str, count()).__next__, party)
        maps = {one.id: one for one in records if isinstance(one, GroundMap)}
        sheets = {one.id: one for one in records if isinstance(one, Sheet)}
        for fight in (one for one in records if isinstance(one, Fight)):
            present = {one.id: sheets[one.id] for one in fight.combatants}
            scene = Scene(system, starter_campaign(system), fight, present, map=maps[fight.ground.map])
            found[fight.id] = movement.with_ground_on(scene, True)
    return found


every_fight = pytest.mark.parametrize("fight", list(scenes()))


def fighters(scene):
    return [who for who in scene.sheets if scene.can_act(who)]


def check_places(scene):
    """Everyone is on the map and in the clear, faces an enemy, and can walk up to one."""
    on_foot = [circle for who, circle in scene.circles.items() if not scene.carrier_of(who)]
    for one, other in combinations(on_foot, 2):
        assert one.gap_to(other) >= 0
    for who in fighters(scene):
        name = scene.sheets[who].name
        at, radius = scene.circles[who]
        assert scene.map.edges.contains(at), name
        assert all(
            geometry.distance_to_segment(at, one.start, one.end) >= radius / 2 for one in scene.map.walls
        ), name
        assert not any(zone.each_turn for zone in scene.terrain.zones_at(at)), name
        enemies = [one for one in scene.enemies_of(who) if scene.can_act(one)]
        ways = (geometry.bearing(at, scene.circles[one].centre) for one in enemies)
        assert min(geometry.angle_between(scene.position(who).facing, way) for way in ways) <= 45, name
        goals = tuple(planning.goal_of(scene.with_fight(acting=who), one, 1.5) for one in enemies)
        route = paths.route_to(walker_of(scene, who), goals)
        goal = goals[route.goal]
        assert math.dist((at, *route.path)[-1], goal.at) <= goal.within + 0.01, name


@every_fight
def test_everyone_is_placed_sensibly_and_can_get_at_an_enemy(fight):
    check_places(scenes()[fight])


@every_fight
def test_a_party_of_the_gms_own_arrives_facing_the_foes(fight):
    scene = scenes(party=False)[fight]
    assert not any(one.side == PARTY for one in scene.fight.combatants)
    for sheet in scenes()[fight].sheets.values():
        if sheet.role == "party":
            scene = sides.join(scene, sheet, PARTY)
    check_places(scene)


@every_fight
def test_its_zones_give_only_situations_that_the_campaign_has(fight):
    scene = scenes()[fight]
    known = {one.key for one in scene.system.ground.zone_situations(scene.campaign)}
    assert {zone.situation for zone in scene.map.zones} <= {"", *known}
    assert len({zone.id for zone in scene.map.zones}) == len(scene.map.zones)


@pytest.mark.parametrize("fight", ["ambush-at-tallow-ford", "midnight-at-berth-nine"])
def test_in_a_sample_fight_most_can_attack_at_once_and_so_can_whoever_is_first(fight):
    scene = turn_order.start(scenes()[fight])
    turns = {who: scene.with_fight(acting=who) for who in fighters(scene)}
    attacking = [
        who for who, turn in turns.items() if planning.plan(turn, suggestions.usual_command(turn)).attacks
    ]
    assert scene.fight.acting in attacking
    assert len(attacking) >= len(turns) - 2


@every_fight
def test_played_as_the_app_offers_it_ends_with_no_rule_broken(fight):
    scene = scenes()[fight]
    automatic = (replace(one, auto_roll=True, auto_defend=True) for one in scene.fight.combatants)
    scene = turn_order.start(scene.with_fight(combatants=tuple(automatic)))
    random = Random(1)
    while len(scene.sides_standing()) > 1 and scene.fight.round < 60:
        plan = planning.plan(scene, suggestions.usual_command(scene))
        assert plan.refusal or not plan.faults
        command = Command(manoeuvre="wait") if plan.refusal else plan.command
        scene = play.advance(scene, Pending(who=scene.fight.acting, command=command), random)
    assert len(scene.sides_standing()) == 1
