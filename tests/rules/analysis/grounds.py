"""Fights with positions for the simulator's tests, and the check that it plays them as the table does."""

from dataclasses import replace
from functools import cache
from itertools import count

from cran_desktop.exchange.files.starters import starter_records
from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import planning
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import starter_fights


@cache
def prepared_fights(system):
    """The starter campaign's fights, each on its map."""
    ids = map(str, count())
    records = starter_records(SYSTEMS[system], ids.__next__)
    maps = {one.id: one for one in records if isinstance(one, GroundMap)}
    return [replace(one, map=maps.get(one.fight.ground.map, OPEN_GROUND)) for one in starter_fights(system)]


def played_as_at_the_table(scene, tactics, fights=2):
    """Some samples, once it is checked that all their turns are legal and that they end as the simulated fights."""
    simulator = Simulator(SimulationSetup(scene, tactics))
    draw = simulator.setup.dice(0)
    samples = []
    for number in range(fights):
        _, field = simulator.fight(draw)
        sample = sample_fight(simulator, number)
        for before, step in zip(sample.steps, sample.steps[1:], strict=False):
            if step.action.command:
                plan = planning.plan(before.scene, step.action.command)
                assert (plan.faults, plan.refusal) == ((), ""), step.action
        ended = sample.ending
        for place, who in enumerate(field.ids):
            state = field.lineup[place]
            vitals = ended.vitals(who)
            assert (state.vitals.state, state.vitals.damage) == (vitals.state, vitals.damage), who
            assert stock(state.fighter.sheet) == stock(anonymous(ended, who).sheet), who
            if scene.on_ground and state.out != "awaited":
                assert field.circles[place] == ended.circles[who], who
                assert field.facings[place] == ended.position(who).facing, who
        samples.append(sample)
    return samples


def stock(sheet):
    return [(item.id, item.quantity) for item in sheet.items]


def told(sample):
    return " ".join(one.line.text for one in sample.ending.log)
