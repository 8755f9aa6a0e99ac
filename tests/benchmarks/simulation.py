"""Times the simulator and exact odds. Usage, from the project's folder: python -m tests.benchmarks.simulation"""

import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from cran_desktop.rules import order, play
from cran_desktop.rules.fight import PARTY, Pending
from cran_desktop.rules.odds import odds_of
from cran_desktop.rules.prompts import Choice, Given
from cran_desktop.rules.simulation import RUN, Simulator, Trial
from cran_desktop.rules.tactics import TACTICS
from cran_desktop.rules.turn import Command
from cran_desktop.rules.what_if import only_against
from tests.rules.fighting import EXAMPLES, starter_fights, starter_sheets

REPEATS, DUELS = 5, "50000"
EIGHT_OF = {"cran": "bandit", "d100": "dock-thug"}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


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
    print(f"Ratio: {seconds[1] / seconds[0]:.1f}")


def four_against_eight(system):
    return only_against(starter_fights(system)[0], PARTY, starter_sheets(system)[EIGHT_OF[system]], 8)


def first_estimate(system):
    for tactics in TACTICS:
        simulator = Simulator(Trial(four_against_eight(system), tactics))
        first, _ = timed(simulator.play, range(RUN))
        rest, _ = timed(simulator.play, range(RUN, 2000))
        print(
            f"{system}, 4 against 8, {tactics}: first {RUN} fights {first:.2f} s; 2,000 {first + rest:.1f} s"
        )


def memory(system):
    """In the interpreter's own blocks, which can be counted on every operating system."""
    before, simulator, sizes = sys.getallocatedblocks(), Simulator(Trial(four_against_eight(system))), []
    for first in range(0, 100_000, 5000):
        simulator.play(range(first, first + 5000))
        sizes.append(sys.getallocatedblocks() - before)
    print(
        f"{system}, most blocks held in the first 50,000 fights {max(sizes[:10]):,}; in the next {max(sizes[10:]):,}"
    )


def every_forecast(scene, target):
    """The odds for each defence, manoeuvre and location: all that the fight screen can show at once."""
    plan = play.plan(scene, Command(target=target, distance=5))
    pending = Pending(who=scene.fight.acting, command=plan.command)
    locations = [
        option.key for picker in plan.pickers if picker.field == "location" for option in picker.options
    ]
    commands = [replace(plan.command, location=one) for one in locations]
    commands += [replace(plan.command, manoeuvre=one.key) for one in plan.manoeuvres if not one.unavailable]
    cases = [(replace(pending, command=one), ()) for one in commands if play.plan(scene, one).attacks]
    if isinstance(prompt := play.progress_of(scene, pending).prompt, Choice):
        cases += [(pending, (Given(prompt.key, one.key),)) for one in prompt.options if not one.unavailable]
    return [odds_of(lambda case=case: play.action_of(scene, case), given) for case, given in cases]


def odds(system):
    scene = order.start(starter_fights(system)[0])
    standing = [one for one in scene.fight.combatants if scene.can_act(one.id)]
    pairs = [(one.id, other.id) for one in standing for other in standing if one.side != other.side]
    times = [timed(every_forecast, scene.with_fight(acting=actor), target)[0] for actor, target in pairs]
    print(
        f"{system}, all odds of an attack: median {1000 * median(times):.0f} ms; slowest {1000 * max(times):.0f} ms"
    )


if __name__ == "__main__":
    duel()
    for measure in (first_estimate, odds, memory):
        for key in EIGHT_OF:
            measure(key)
