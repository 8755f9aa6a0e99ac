from collections import Counter

import pytest

from cran_desktop.exchange.files.encounter import read_encounter
from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import (
    FIGHTS_PER_RUN,
    SimulationSetup,
    Simulator,
    fates_of,
)
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.analysis.tally import Estimate, Tally
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import BOW, EXAMPLES, SWORD, fight, hurt, prepared, starter_fights, turn, wait


def tally(scene, fights=200, tactics="plain", seed=1):
    return Simulator(SimulationSetup(scene, tactics, seed)).play(range(fights))


def test_the_duel_agrees_with_the_bare_loop_of_the_baseline():
    low, high = tally(read_encounter(EXAMPLES / "duel.json").scene, 20_000).chance("B").bounds
    assert low - 0.004 < 0.6965 < high + 0.004  # The baseline's 50,000 fights, with their own margin.


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("under_way", [False, True])
def test_a_simulated_fight_is_the_one_that_the_table_plays_with_the_same_dice(system, tactics, under_way):
    scene = wait(hurt(fight(system, {}, {}, {}), "Cai", 6), 4) if under_way else starter_fights(system)[0]
    setup = SimulationSetup(scene, tactics)
    simulator, draw = Simulator(setup), setup.dice(0)
    for number in range(4):
        (winner, _, _), field = simulator.fight(draw)
        ended = sample_fight(simulator, number).ending
        assert ended.sides_standing() == {winner}
        for who, state in zip(field.ids, field.lineup, strict=True):
            simulated = scene.system.vitals(scene.campaign, state.fighter)
            assert (simulated.state, simulated.damage) == (ended.vitals(who).state, ended.vitals(who).damage)
            assert state.fighter.sheet.items == anonymous(ended, who).sheet.items


def test_the_result_hangs_on_the_seed_and_not_on_how_the_work_is_split():
    scene = prepared("cran", {}, {}, {}, {})
    parts = [
        Simulator(SimulationSetup(scene)).play(range(first, min(first + 2 * FIGHTS_PER_RUN, 90)))
        for first in (80, 0, 40)
    ]
    assert sum(parts, Tally()) == tally(scene, 90) != tally(scene, 90, seed=2)


def test_forgetting_bounds_the_memory_and_changes_nothing(monkeypatch):
    scene = prepared("d100")
    unbounded, bounded = Simulator(SimulationSetup(scene)), Simulator(SimulationSetup(scene))
    expected = unbounded.play(range(200))
    monkeypatch.setattr("cran_desktop.rules.analysis.simulator.MAX_MEMORY", 500)
    assert bounded.play(range(200)) == expected
    assert bounded.states.size < 1500 < unbounded.states.size


def test_a_stalemate_is_a_draw_after_100_rounds():
    result = tally(prepared("cran", {"dr": 20}, {"dr": 20}), 5)
    assert (result.wins, result.rounds) == ({None: 5}, {100: 5})


def test_plain_tactics_shoot_from_10_m_and_punch_when_disarmed():
    scene = prepared("cran", {"weapon": BOW, "dr": 9}, {"weapon": {**SWORD, "hp": 1}, "level": 6, "dr": 9})
    details = " ".join(
        one.line.detail for one in sample_fight(Simulator(SimulationSetup(scene)), 0).ending.log
    )
    assert "range 10 m" in details
    assert "1d3 rolled" in details


def test_a_fight_under_way_is_simulated_from_where_it_stands():
    scene = fight("cran")
    assert tally(turn(scene, "none", 6)[0]).chance("A").share > tally(scene).chance("A").share + 0.2


def test_a_fight_that_is_decided_is_refused():
    with pytest.raises(Refusal, match="two sides"):
        SimulationSetup(hurt(fight("cran"), "Bram", 10))


def test_fates_count_the_fallen_and_the_newly_maimed():
    giant = {"attributes": {"ST": 60}, "weapon": {"damage": "1d6"}, "level": 30}
    result = tally(prepared("cran", giant, {}), 50)
    assert result.fates == {("Bram", "killed"): 50}
    scarred = hurt(fight("cran"), "Bram", 2, "left eye", 3)
    assert fates_of(fight("cran"), "Bram", scarred.fighter("Bram")) == ["maimed"]
    assert fates_of(scarred, "Bram", scarred.fighter("Bram")) == []


def test_the_margin_is_honest_when_one_side_always_wins():
    assert Estimate(500, 1000).margin == pytest.approx(0.031, abs=0.001)
    assert Estimate(20, 20).bounds == pytest.approx((0.839, 1), abs=0.001)


def test_an_estimate_is_as_precise_as_its_margin_and_never_rounds_to_certainty():
    told = [str(Estimate(*one)) for one in ((32, 40), (34761, 50000), (49999, 50000), (50000, 50000))]
    assert told == ["80% ± 15", "69.5% ± 0.4", ">99% ± 0.1", "100% ± 0.1"]


def test_rounds_are_summed_up():
    result = Tally(Counter(A=10), Counter({2: 1, 4: 8, 9: 1}))
    assert result.length == "4.3 on average; most take 2 to 4"


def test_smart_tactics_have_the_weak_press_on_and_go_for_the_nearly_fallen():
    scene = hurt(fight("cran", {"level": 1}, {"level": 6}, {}, {"level": 6}), "Dov", 4)
    first = sample_fight(Simulator(SimulationSetup(scene, "smart")), 0).ending.log[0].line
    assert [name for _, name in first.about] == ["Ansa", "Dov"]
    assert "Press +2" in first.detail


def test_smart_tactics_have_the_outnumbered_keep_their_guard_up():
    def opening(*others):
        scene = fight("cran", {"level": 6, "dr": 4}, *others)
        return sample_fight(Simulator(SimulationSetup(scene, "smart")), 0).ending.log[0].line.detail

    assert "Guard" not in opening({})
    assert "Guard −2" in opening({}, {"side": "B"})
