"""Fights with positions for the simulator's tests, and the check that it plays them as the table does."""

from dataclasses import replace
from functools import cache
from itertools import count

from cran_desktop.exchange.files.starters import starter_records
from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import movement, planning, sides
from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import starter_fights, starter_sheets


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


def mirrored(system, sheet_ids, smart_side, metres=20):
    """Those starter sheets against copies of themselves, on open ground. The other side has plain tactics."""
    scene = replace(starter_fights(system)[0], sheets={}).with_fight(combatants=(), opening_distance=metres)
    ids = map(str, count())
    for sheet_id in sheet_ids:
        for side in (PARTY, FOES):
            scene = sides.join_copies(scene, starter_sheets(system)[sheet_id], 1, side, ids.__next__)
    plain = [one.id for one in scene.fight.combatants if one.side != smart_side]
    return movement.on_map(scene.with_combatants(plain, manner="goes for the nearest"), OPEN_GROUND)


def armed(scene, who="Ansa", **changes):
    """The scene with those fields of someone's weapon changed."""
    sheet = scene.sheets[who]
    return scene.with_sheet(
        sheet.with_item(replace(sheet.items[0], own=replace(sheet.items[0].own, **changes)))
    )
