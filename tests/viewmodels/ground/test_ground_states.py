"""What a canvas is given to show, and above all what the players' canvas is not."""

from dataclasses import replace

import pytest

from cran_desktop.rules.combat import fog, movement, public
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.model.effects import DamageEffect
from cran_desktop.viewmodels.ground.building import gm_state, players_state
from cran_desktop.viewmodels.ground.initials import initials_of
from tests.rules.ground.fields import field, square, wall

SYSTEMS = pytest.mark.parametrize("system", ["cran", "d100"])


def ids(scene):
    """In the order in which they were written."""
    return sorted(scene.sheets, key=lambda who: scene.sheets[who].name)


def for_players(scene):
    return players_state(scene, public.disguise(scene, [], ids(scene)[:1]))


@pytest.mark.parametrize(
    "wanted",
    [
        {"Goblin 2": "G2", "Goblin boss": "GB", "Maud Harrow": "MH", "Wolf": "Wo", "Goblin 12": "G12"},
        {"Goblin 1": "Go1", "Ghoul 1": "Gh1", "Goblin 2": "Go2"},
        {"Bandit 1": "B1", "Bandit archer 1": "BA1", "Bandit archer 2": "BA2", "Bandit captain": "BC"},
        {"Gang enforcer 1": "GE1", "Gang lookout 1": "GL1"},
        {"Goblin boss": "Go", "Giant bat": "Gi"},
        {"李明": "李明", "?": "?", "7": "7"},
    ],
)
def test_initials_tell_names_apart(wanted):
    assert initials_of(tuple(wanted)) == wanted


@SYSTEMS
def test_the_gm_sees_everyone_with_their_marks(system):
    scene = field((0, 0), (4, 0), system=system)
    hero, foe = ids(scene)
    tokens = {one.id: one for one in gm_state(scene.with_combatant(foe, hidden=True), targets=[foe]).tokens}
    assert (tokens[hero].at, tokens[hero].radius, tokens[hero].face.side) == ((0, 0), 0.5, "party")
    assert (tokens[foe].face.hidden, tokens[foe].face.targeted, tokens[foe].face.share_left) == (
        True,
        True,
        1,
    )
    assert [who for who, one in tokens.items() if one.face.acting] == [scene.fight.acting]


@SYSTEMS
def test_players_get_neither_the_hidden_nor_the_unseen_nor_a_foes_numbers(system):
    scene = field((0, 0), (4, 0), (0, 2), (-9, 0), system=system, walls=[wall((-5, -9), (-5, 9))])
    hero, foe, friend, lurker = ids(scene)
    scene = fog.with_fog(scene.with_sheet(replace(scene.sheets[foe], role="copy")), "by sight")
    tokens = {one.id: one for one in for_players(scene.with_combatant(friend, hidden=True)).tokens}
    assert set(tokens) == {hero, foe}
    assert tokens[foe].face.share_left is None
    assert tokens[foe].about == f"{scene.sheets[foe].name} · unhurt"
    assert scene.sheets[lurker].name not in repr(for_players(scene))


def test_players_get_names_whose_numbers_betray_nobody():
    scene = field((0, 0), (4, 0), (0, 2), (4, 2))
    _, first, _, second = ids(scene)
    for number, who in enumerate((first, second), 1):
        scene = scene.with_sheet(replace(scene.sheets[who], name=f"Goblin {number}", role="copy"))
    state = players_state(hidden := scene.with_combatant(first, hidden=True), public.disguise(hidden, [], []))
    assert [(one.face.initials, one.about) for one in state.tokens if one.id == second] == [
        ("Go", "Goblin · unhurt")
    ]


@pytest.mark.parametrize("rise", [0, 1, 0.37])
def test_a_closed_secret_door_and_a_secret_zone_leave_no_trace(rise):
    a, b, c, d = ((x, round(3 + x * rise, 3)) for x in (-2, 1, 2.5, 6))
    other = wall((9, 0), (9, 5))
    trap = Zone(id="trap", corners=square(0, 0, 2, 2), slow=True, secret=True)
    plain = field((0, 0), (4, 0), walls=[wall(a, d), other])
    secret = field(
        (0, 0), (4, 0), walls=[other, wall(a, b), wall(d, c), wall(b, c, "door", secret=True)], zones=[trap]
    )
    plain, secret = (fog.with_fog(one, "by sight") for one in (plain, secret))
    assert for_players(secret).scenery == for_players(plain).scenery
    corners = [for_players(one).fog.areas[0].corners for one in (plain, secret)]
    assert len(corners[0]) == len(corners[1])
    assert gm_state(secret).scenery.walls[-1].secret
    opened = for_players(movement.toggle_door(secret, "door")).scenery.walls
    assert [(one.look, one.secret) for one in opened if one.look != "wall"] == [("open door", False)]


@pytest.mark.parametrize("in_picture", [True, False])
def test_over_a_picture_players_get_the_walls_that_it_lacks_and_a_secret_door_is_as_its_wall(in_picture):
    walls = [wall((x, 1), (x, 2), kind) for x, kind in enumerate(("wall", "door", "low", "parapet"))]
    walls = [replace(one, in_picture=in_picture) for one in walls]
    secret = replace(wall((0, 2), (0, 3), "door", secret=True), id="secret")
    scene = field((0, 0), (4, 0), walls=[*walls, secret])
    scene = replace(scene, map=replace(scene.map, picture="cave", width=9, height=9))
    assert len(gm_state(scene).scenery.walls) == 5
    shown = for_players(scene).scenery.walls
    assert [one.look for one in shown if one.look != "wall"] == ["door", "low", "parapet"]
    assert [one[:2] for one in shown if one.look == "wall"] == ([] if in_picture else [((0, 1), (0, 3))])


def test_a_zone_has_a_sign_and_words_for_each_rule_and_a_label_inside_it():
    corners = ((0, 0), (2, 0), (2, 8), (9, 8), (9, 10), (0, 10))
    harm = (DamageEffect(dice="1d6", damage_type="fire"),)
    scene = field((0, 0), (4, 0), zones=[Zone(id="z", corners=corners, slow=True, each_turn=harm)])
    (zone,) = gm_state(scene).scenery.zones
    assert (zone.signs, zone.rules) == (("harm", "slow"), "1d6 fire each turn · Slow going")
    assert zone.label_at[0] == 1
