from collections import Counter
from itertools import combinations, count

import pytest

from cran_desktop.rules.analysis import recasting, what_if
from cran_desktop.rules.analysis.forecast import Forecast, Spread
from cran_desktop.rules.analysis.levers import Levers
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator, is_decided
from cran_desktop.rules.analysis.tally import Estimate, Tally
from cran_desktop.rules.analysis.tuning import Tuner
from cran_desktop.rules.combat import reinforcements, sides
from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import starter_fights, starter_sheets

WEIGHTS = {"trivial": 0.5, "weak": 1, "fair": 2, "strong": 4, "deadly": 8, "overwhelming": 40}


def new_ids():
    ids = count()
    return lambda: f"new {next(ids)}"


def levers_of(scene):
    foes = [
        one for one in starter_sheets(scene.system.key).values() if one.role == "foe" and not one.is_object
    ]
    return Levers(scene, PARTY, new_ids(), foes)


def by_weight(scene, known, fights):
    """Stands in for the simulator: foes who weigh 12 make an even fight, and latecomers weigh less."""
    foes = (one for one in scene.fight.combatants if one.side != PARTY)
    weight = sum(WEIGHTS[scene.sheets[one.id].threat] / max(1, one.arrives) for one in foes)
    wins = round(1000 / (1 + (weight / 12) ** 4))
    return Forecast(PARTY, {"plain": Tally(wins=Counter({PARTY: wins, FOES: 1000 - wins}))})


def against(threat, number):
    foe = next(one for one in starter_sheets("cran").values() if one.threat == threat)
    return what_if.only_against(starter_fights("cran")[0], PARTY, foe, number)


@pytest.mark.parametrize(
    ("hits", "text"), [((77, 59), "59–77%"), ((62, 62), "62%"), ((0, 100), "0–100%"), ((62,), "62% ± 10")]
)
def test_a_chance_reads_as_its_range_over_tactics(hits, text):
    estimates = {tactics: Estimate(one, 100) for tactics, one in zip(("plain", "smart"), hits, strict=False)}
    assert str(Spread(estimates)) == text


@pytest.mark.parametrize(("hits", "text"), [((0, 2), "<1%"), ((998, 1000), ">99%"), ((900, 998), "90–100%")])
def test_a_range_has_no_sign_inside_it(hits, text):
    assert Spread({"plain": Estimate(hits[0], 1000), "smart": Estimate(hits[1], 1000)}).brief == text


@pytest.mark.parametrize(
    ("threat", "number", "target"), [("weak", 1, 0.35), ("weak", 40, 0.9), ("overwhelming", 1, 0.7)]
)
def test_it_gets_to_the_target_from_either_end(threat, number, target):
    progress = []
    tuner = Tuner(
        levers_of(against(threat, number)), target, by_weight, lambda _, share: progress.append(share)
    )
    now = tuner.as_it_is()
    assert not 0.01 < now.forecast.wins.share < 0.99
    ways = list(tuner.ways(now))
    assert any(way.is_near(target) for way in ways)
    assert len({way.changes for way in ways}) == len(ways) > 1
    assert progress == sorted(progress)


@pytest.mark.parametrize("harder", [True, False])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_lever_leaves_a_fight_with_room_for_all_and_the_characters_as_they_were(system, harder):
    scene = starter_fights(system)[0]
    party = {who: sheet for who, sheet in scene.sheets.items() if sheet.role == "party"}
    levers = levers_of(scene).that_make_it(harder)
    assert {"number", "timing", "approach", "skill"} <= {one.kind for one in levers}
    for lever in levers:
        for step in {1, min(lever.most, 6)}:
            words, changed = lever.pull(step)
            assert (changed.fight, changed.sheets) != (scene.fight, scene.sheets), words
            assert not is_decided(changed), words
            assert party.items() <= changed.sheets.items(), words
            on_foot = [changed.circles[who] for who in changed.standing if not changed.carrier_of(who)]
            assert all(one.gap_to(other) > -0.02 for one, other in combinations(on_foot, 2)), words


def test_the_death_of_an_ally_is_not_one_in_the_party():
    scene = against("overwhelming", 1).with_ground(on=False)
    scene = sides.join_copies(scene, starter_sheets("cran")["rat"], 1, PARTY, lambda: "rat")
    party = [who for who, sheet in scene.sheets.items() if sheet.role == "party"]
    tally = Simulator(SimulationSetup(recasting.without(scene, party[1:]))).play(range(20))
    assert tally.deaths[PARTY] == tally.fates[party[0], "killed"] < tally.fates["rat", "killed"]


def test_more_of_a_group_stand_by_it_and_arrive_and_behave_as_it_does():
    scene = starter_fights("cran")[0]
    first = next(one for one in recasting.groups(scene) if one.side == FOES).members[0]
    scene = reinforcements.scheduled(scene, [first], 4).with_combatant(first, manner="keeps away")
    late = next(one for one in recasting.groups(scene) if first in one.members)
    assert (late.members, late.label) == ((first,), f"{late.name} (round 4)")
    more = recasting.with_more(scene, late, 1, new_ids())
    new = more.combatant("new 0")
    assert (new.out, new.arrives, new.manner) == ("awaited", 4, "keeps away")
    assert recasting.distance_to(more, "new 0", [first]) < 3.1


@pytest.mark.parametrize("arranged", [True, False])
def test_another_approach_moves_the_party_and_leaves_arranged_foes_in_place(arranged):
    scene = starter_fights("cran")[0]
    if not arranged:
        scene = what_if.only_against(
            scene.with_ground(arranged=False), PARTY, starter_sheets("cran")["ogre"], 2
        )
    further = recasting.with_approach(scene, PARTY, 4)
    assert recasting.approach(further, PARTY) == pytest.approx(recasting.approach(scene, PARTY) + 4, abs=1)
    foes = [one.id for one in scene.fight.combatants if one.side == FOES]
    assert all(further.position(who) == scene.position(who) for who in foes) == arranged


def test_only_the_largest_group_can_grow_into_a_horde():
    scene = starter_fights("cran")[0]
    foes = sum(one.side != PARTY for one in scene.fight.combatants)
    largest, *others = (one for one in levers_of(scene).that_make_it(True) if one.kind == "number")
    assert largest.most > foes >= max(one.most for one in others)
