"""Times the simulator and exact odds. Usage, from the project's folder: python -m tests.benchmarks.simulation"""

import compileall
import gc
import json
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import cran_desktop
from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.analysis.what_if import only_against
from cran_desktop.rules.combat import planning, play, turn_order
from cran_desktop.rules.combat.fight import PARTY, Pending
from cran_desktop.rules.core.engine import Choice, GivenAnswer
from cran_desktop.rules.interface.turn import Command
from tests.rules.fighting import EXAMPLES, starter_fights, starter_sheets

REPEATS, DUELS = 5, "50000"
EIGHT_OF = {"cran": "bandit", "d100": "dock-thug"}
CHOICES = {"cran": ("defence", "manoeuvre", "location"), "d100": ("defence", "weapon")}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def settle():
    """As the window does once it has started, so that no figure pays for the garbage of the last."""
    gc.collect()
    gc.freeze()


def process(*words):
    return json.loads(subprocess.run([sys.executable, *words], check=True, capture_output=True).stdout)


def duel():
    """Whole process against whole process, taken in turns so that both meet the same noise."""
    commands = {
        "baseline": [Path(__file__).with_name("baseline_duel.py"), DUELS],
        "cran simulate": [
            "-m",
            "cran_desktop.cli",
            "simulate",
            EXAMPLES / "duel.json",
            "--fights",
            DUELS,
            "--json",
        ],
    }
    rounds = [[timed(process, *words) for words in commands.values()] for _ in range(REPEATS)]
    seconds = []
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        seconds.append(median(taken for taken, _ in runs))
        print(
            f"{DUELS} duels, {name}: {seconds[-1]:.2f} s; B wins {runs[0][1]['wins']['B'] / int(DUELS):.1%}"
        )
    print(f"Ratio: {seconds[1] / seconds[0]:.1f} (at most 15; the goal is 2)")


def four_against_eight(system):
    return only_against(starter_fights(system)[0], PARTY, starter_sheets(system)[EIGHT_OF[system]], 8)


def first_estimate(system):
    for tactics in TACTICS:
        simulator = Simulator(SimulationSetup(four_against_eight(system), tactics))
        settle()
        first, _ = timed(simulator.play, range(FIGHTS_PER_RUN))
        rest, _ = timed(simulator.play, range(FIGHTS_PER_RUN, 2000))
        print(
            f"{system}, 4 against 8, {tactics}: first estimate {first:.2f} s (target 0.5); 2,000 {first + rest:.1f} s"
        )


def memory(system):
    """In the interpreter's own blocks, which can be counted on every operating system."""
    settle()
    before, simulator, sizes = (
        sys.getallocatedblocks(),
        Simulator(SimulationSetup(four_against_eight(system))),
        [],
    )
    for first in range(0, 100_000, 5000):
        simulator.play(range(first, first + 5000))
        sizes.append(sys.getallocatedblocks() - before)
    print(
        f"{system}, most blocks held in the first 50,000 fights {max(sizes[:10]):,}; in the next {max(sizes[10:]):,}"
    )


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


if __name__ == "__main__":
    compileall.compile_dir(cran_desktop.__path__[0], quiet=1)  # As an installed app is.
    duel()
    for measure in (first_estimate, odds, memory):
        for key in EIGHT_OF:
            measure(key)
