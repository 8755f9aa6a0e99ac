"""Times the odds of an area on ten victims against one: `python -m tests.benchmarks.areas`."""

import gc
import time
from dataclasses import replace
from itertools import count, pairwise
from statistics import median

from cran_desktop.rules.analysis.odds import odds_alone_in_steps
from cran_desktop.rules.combat import planning
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.interface.turn import Command
from tests.area_fights import FIRE, FIREBALL, FLASK, GRENADE, area_fight
from tests.rules.fighting import edited, with_entries

RUNS = 11
RADIUS = 4
_numbers = count()


def fight_with(system, weapon, victims):
    """Victims in a ring, all caught and no two of a size. No run has an earlier one's sheets, so nothing is cached."""
    run = next(_numbers)
    point = (15 + run / 1000, 0)
    armour = "dr" if system == "cran" else "armour"
    foes = [
        {"at": list(geometry.ahead(point, 36 * at, 3)), "size": 1 + at / 100 + run / 10**5, armour: 2}
        for at in range(victims)
    ]
    weapon = {**weapon, "area": {"shape": "circle", "size": RADIUS}}
    return area_fight(system, weapon, *foes), Command(point=point)


def fireball(victims):
    scene, command = fight_with("cran", FLASK, victims)
    spell = replace(FIREBALL, area=replace(FIREBALL.area, size=RADIUS), resistance="AG")
    scene = edited(with_entries(scene, FIRE, spell), "Ansa", skills={"fire": 4})
    return scene, replace(command, manoeuvre="cast-spell", spell=spell.id)


def timed(scene, command):
    """The processor's milliseconds for the plan and all the odds, and for the longest step, which is not cut short."""
    gc.collect()
    marks = [time.process_time()]
    context = planning.context_of(scene, "Ansa", planning.plan(scene, command).command)
    assert len(context.targets) == len(scene.sheets) - 1
    marks.append(time.process_time())
    for target in context.targets:
        marks += [time.process_time() for _ in odds_alone_in_steps(scene.system, context.narrowed_to(target))]
    return 1000 * (marks[-1] - marks[0]), 1000 * max(end - start for start, end in pairwise(marks))


def aiming(scene, command):
    """The processor's milliseconds to find the best spot."""
    started = time.process_time()
    assert planning.plan(scene, replace(command, point=None)).command.auto_aimed
    return 1000 * (time.process_time() - started)


def main():
    cases = {
        "CRAN weapon, 2d6": lambda victims: fight_with("cran", FLASK, victims),
        "CRAN spell, 2d6, resisted": fireball,
        "d100 grenade, 3d10": lambda victims: fight_with("d100", GRENADE, victims),
    }
    for name, make in cases.items():
        runs = [(timed(*make(1)), timed(*make(10))) for _ in range(RUNS)]
        one = median(total for (total, _), _ in runs)
        ten = median(total for _, (total, _) in runs)
        step = median(longest for _, (_, longest) in runs)
        aim = median(aiming(*make(10)) for _ in range(RUNS))
        print(f"{name}: best spot among ten {aim:.1f} ms")
        print(
            f"{name}: one {one:.1f} ms, ten {ten:.1f} ms, {ten / one:.1f} times; longest step {step:.1f} ms"
        )


if __name__ == "__main__":
    main()
