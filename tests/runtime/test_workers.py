import pickle
from contextlib import closing
from multiprocessing import active_children

import pytest

from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.runtime.workers import Abandoned, Workers
from tests.rules.analysis.grounds import prepared_fights
from tests.rules.fighting import prepared


def test_processes_give_the_result_of_one_core_and_can_be_stopped(monkeypatch):
    setup, batches_here = SimulationSetup(prepared("cran"), seed=7), []
    expected, play = Simulator(setup).play(range(1010)), Simulator.play
    monkeypatch.setattr(Simulator, "play", lambda *args: batches_here.append(1) or play(*args))

    def stop_once_they_take_over():
        if workers.ready():
            raise Abandoned

    with closing(Workers(2, patience=0)) as workers:
        with pytest.raises(Abandoned):
            list(workers.tallies(setup, 10**9, stop_once_they_take_over))
        batches_here.clear()
        assert list(workers.tallies(setup, 1010))[-1] == expected
        assert not batches_here
    assert not active_children()


def test_a_short_simulation_starts_no_process():
    with closing(Workers(2, patience=60)) as workers:
        counts = [tally.fights for tally in workers.tallies(SimulationSetup(prepared("d100")), 50)]
        assert not active_children()
    assert (counts[0], counts[-1]) == (20, 50)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_fight_on_a_map_can_be_sent_to_a_worker_after_it_has_been_played(system):
    setup = SimulationSetup(prepared_fights(system)[0])
    expected = Simulator(setup).play(range(2))
    assert Simulator(pickle.loads(pickle.dumps(setup))).play(range(2)) == expected
