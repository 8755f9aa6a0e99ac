"""Times the simulator and exact odds, in processor time.

Usage, from the project's folder: python -m tests.benchmarks.simulation [MEASURE...]
"""

import compileall
import gc
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import cran_desktop
from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.analysis.tally import Estimate
from cran_desktop.rules.analysis.what_if import only_against
from cran_desktop.rules.combat import movement, planning, play, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Pending
from cran_desktop.rules.core.engine import Choice, GivenAnswer
from cran_desktop.rules.ground.maps import OPEN_GROUND, Wall
from cran_desktop.rules.interface.turn import Command
from cran_desktop.runtime.workers import Workers
from tests.benchmarks.caves import MIDDLE, WIDTH, in_a_cave
from tests.rules.analysis.grounds import mirrored, prepared_fights
from tests.rules.fighting import EXAMPLES, starter_fights, starter_sheets

REPEATS = 5
DUELS = "50000"
FIGHTS = {"plain": 2000, "smart": 500}
EIGHT_OF = {"cran": "bandit", "d100": "dock-thug"}
MIXED = {
    "cran": {"bandit": 4, "bandit-archer": 2, "wolf": 2},
    "d100": {"dock-thug": 4, "gang-enforcer": 2, "guard-dog": 2},
}
CHOICES = {"cran": ("defence", "manoeuvre", "location"), "d100": ("defence", "weapon")}


def timed(work, *arguments):
    """The processor time of some work, with that of any process that it starts, and its result."""
    start = time.process_time() + sum(os.times()[2:4])
    result = work(*arguments)
    return time.process_time() + sum(os.times()[2:4]) - start, result


def settle():
    """As the window does once it has started, so that no figure pays for the garbage of the last."""
    gc.collect()
    gc.freeze()


def afresh(work, *arguments):
    """Does some work in a new process, in which nothing is cached."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def process(*words):
    return json.loads(subprocess.run([sys.executable, *words], check=True, capture_output=True).stdout)


def duel():
    """Whole process against whole process, taken in turns so that both meet the same noise."""
    simulate = [
        "-m",
        "cran_desktop.cli",
        "simulate",
        EXAMPLES / "duel.json",
        "--json",
        "--cores",
        "1",
        "--fights",
    ]
    commands = [[Path(__file__).with_name("baseline_duel.py"), DUELS], [*simulate, DUELS], [*simulate, "1"]]
    rounds = [[timed(process, *words) for words in commands] for _ in range(REPEATS)]
    bare, whole, start_up = (median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    wins = [f"{printed['wins']['B'] / int(DUELS):.1%}" for _, printed in rounds[0][:2]]
    print(f"{DUELS} duels: bare loop {bare:.2f} s, cran simulate {whole:.2f} s; B wins {' and '.join(wins)}")
    print(f"  {whole / bare:.1f} times (target 2); less its start-up {(whole - start_up) / bare:.1f} times")


def on_ground(scene, ground):
    if ground == "no positions":
        return scene.with_ground(on=False)
    if ground == "open ground":
        return movement.on_map(scene.with_fight(opening_distance=20), OPEN_GROUND)
    scene = in_a_cave(scene)
    if ground == "a cave":
        return scene
    rockfall = Wall(start=(WIDTH / 2, 0), end=(WIDTH / 2, 2 * MIDDLE))
    return replace(scene, map=replace(scene.map, walls=(*scene.map.walls, rockfall)))


def four_against_eight(system, ground):
    return on_ground(
        only_against(starter_fights(system)[0], PARTY, starter_sheets(system)[EIGHT_OF[system]], 8), ground
    )


def four_against_mixed(system, ground):
    (first, number), *others = MIXED[system].items()
    scene = only_against(starter_fights(system)[0], PARTY, starter_sheets(system)[first], number)
    ids = (f"mixed {number}" for number in range(8))
    for foe, number in others:
        scene = sides.join_copies(scene, starter_sheets(system)[foe], number, FOES, ids.__next__)
    return on_ground(scene, ground)


def prepared_fight(system, number):
    return prepared_fights(system)[number]


def simulated(make, system, where, tactics, fights):
    """The seconds that so many fights take on one core, as the app plays them, and their tally."""
    setup = SimulationSetup(make(system, where), tactics)
    settle()
    with closing(Workers(0, 0)) as workers:
        seconds, tallies = timed(list, workers.tallies(setup, fights))
    return seconds, tallies[-1]


def grounds(system):
    for tactics, fights in FIGHTS.items():
        unplaced, _ = afresh(simulated, four_against_eight, system, "no positions", tactics, fights)
        print(
            f"{system}, {fights:,} fights of 4 against 8, {tactics}, no positions: {unplaced:.1f} s",
            flush=True,
        )
        for ground, target in (("open ground", 4), ("a cave", 10)):
            seconds, _ = afresh(simulated, four_against_eight, system, ground, tactics, fights)
            print(
                f"  {ground}: {seconds:.1f} s, {seconds / unplaced:.1f} times (target {target})", flush=True
            )


def cut_off(system):
    seconds, tally = afresh(simulated, four_against_eight, system, "a blocked cave", "plain", FIGHTS["plain"])
    print(f"{system}, a blocked cave: {seconds:.1f} s; {tally.mean_rounds:.1f} rounds; drawn {tally.draws}")


def first_estimate(system):
    cases = [
        (four_against_mixed, ground, f"4 against 8 of three kinds, {ground}")
        for ground in ("no positions", "open ground", "a cave")
    ]
    cases += [(prepared_fight, number, one.fight.name) for number, one in enumerate(prepared_fights(system))]
    for make, where, name in cases:
        times = (
            f"{one} {afresh(simulated, make, system, where, one, FIGHTS_PER_RUN)[0]:.1f} s" for one in TACTICS
        )
        print(f"{system}, first estimate (target 1 s) of {name}: {', '.join(times)}", flush=True)


def memory(system):
    """In the interpreter's own blocks, which can be counted on every operating system."""
    settle()
    before = sys.getallocatedblocks()
    simulator = Simulator(SimulationSetup(four_against_eight(system, "open ground")))
    sizes = []
    for first in range(0, 40_000, 2000):
        simulator.play(range(first, first + 2000))
        sizes.append(sys.getallocatedblocks() - before)
    print(
        f"{system}, most blocks held in the first 20,000 fights {max(sizes[:10]):,}; in the next {max(sizes[10:]):,}"
    )


def smart_against_plain(system):
    """Sides that are alike, each of which has smart tactics in half of the fights."""
    party = [who for who, sheet in starter_fights(system)[0].sheets.items() if sheet.role == "party"]
    for name, sheets in (
        ("the starter party", party),
        (f"four of {EIGHT_OF[system]}", [EIGHT_OF[system]] * 4),
    ):
        for ground in ("no positions", "open ground"):
            wins = 0
            for side in (PARTY, FOES):
                setup = SimulationSetup(on_ground(mirrored(system, sheets, side), ground), "smart")
                wins += Simulator(setup).play(range(300)).wins[side]
            print(f"{system}, {name}, {ground}: smart beats plain {Estimate(wins, 600)}", flush=True)


def forecasts(scene, target, field):
    """The odds for each defence, which the fight screen shows unasked, or for each option of another choice."""
    plan = planning.plan(scene, Command(target=target, distance=5))
    pending = Pending(who=scene.fight.acting, command=plan.command)
    if field == "defence":
        prompt = play.progress_of(scene, pending).prompt
        open_options = (
            [one for one in prompt.options if not one.unavailable] if isinstance(prompt, Choice) else []
        )
        cases = [(pending, (GivenAnswer(prompt.key, one.key),)) for one in open_options] or [(pending, ())]
    else:
        options = {picker.field: picker.options for picker in plan.pickers} | {"manoeuvre": plan.manoeuvres}
        commands = [
            replace(plan.command, **{field: one.key}) for one in options[field] if not one.unavailable
        ]
        plans = [planning.plan(scene, one) for one in commands]
        cases = [(replace(pending, command=one.command), ()) for one in plans if one.attacks]
    return [odds_of(partial(play.action_of, scene, case), given) for case, given in cases]


def odds(system):
    scene = turn_order.start(starter_fights(system)[0])
    standing = [one for one in scene.fight.combatants if scene.can_act(one.id)]
    pairs = [(one.id, other.id) for one in standing for other in standing if one.side != other.side]
    settle()
    for field in CHOICES[system]:
        times = [1000 * timed(forecasts, scene.with_fight(acting=who), at, field)[0] for who, at in pairs]
        what = "a pending attack (target 50 ms)" if field == "defence" else f"every {field}"
        print(f"{system}, odds of {what}: median {median(times):.0f} ms; slowest {max(times):.0f} ms")


MEASURES = {
    one.__name__: one for one in (grounds, cut_off, first_estimate, odds, memory, smart_against_plain)
}

if __name__ == "__main__":
    compileall.compile_dir(cran_desktop.__path__[0], quiet=1)  # As an installed app is.
    wanted = sys.argv[1:] or ["duel", *MEASURES]
    if "duel" in wanted:
        duel()
    for name in filter(MEASURES.__contains__, wanted):
        for key in EIGHT_OF:
            MEASURES[name](key)
