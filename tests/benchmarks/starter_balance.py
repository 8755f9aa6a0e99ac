"""Plays the starter campaigns against themselves: each prepared fight's odds, and each foe's threat.

Usage, from the project's folder: python -m tests.benchmarks.starter_balance [--write]
With --write the threats are stored in resources/starters/*/foes.json.
"""

import json
import sys

from cran_desktop.exchange.files.starters import STARTERS
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.analysis.threat import HARMLESS, THREATS
from cran_desktop.rules.analysis.what_if import only_against
from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import starter_fights, starter_sheets

FIGHTS, STEP = 1000, 100


def chance(scene, tactics):
    return Simulator(SimulationSetup(scene, tactics)).play(range(FIGHTS)).chance(PARTY)


def party_prevails(scene, states):
    """Fights on only while a half is within the margin of error."""
    simulator, tally = Simulator(SimulationSetup(scene, "smart"), states=states), Tally()
    for first in range(0, FIGHTS, STEP):
        tally += simulator.play(range(first, first + STEP))
        low, high = tally.chance(PARTY).bounds
        if not low < 0.5 < high:
            break
    return tally.chance(PARTY).share > 0.5


def threat_of(sample, foe):
    states = StateCache(sample.system, sample.campaign)
    for number, threat in THREATS.items():
        if not party_prevails(only_against(sample, PARTY, foe, number), states):
            return threat
    return HARMLESS


def write(system, threats):
    path = STARTERS / system / "foes.json"
    foes = json.loads(path.read_bytes())
    lines = (json.dumps(foe | threats.get(foe["id"], {}), ensure_ascii=False) for foe in foes)
    path.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", "utf-8")


def main():
    for system in SYSTEMS:
        print(system)
        for scene in starter_fights(system):
            chances = (f"{tactics} {chance(scene, tactics)}" for tactics in TACTICS)
            print(f"  {scene.fight.name}: {', '.join(chances)}", flush=True)
        threats = {}
        for foe in starter_sheets(system).values():
            if foe.role == "foe" and not foe.is_object:
                threats[foe.id] = {"threat": threat_of(starter_fights(system)[0], foe)}
                print(f"  {foe.name}: {threats[foe.id]['threat']}", flush=True)
        if "--write" in sys.argv:
            write(system, threats)


if __name__ == "__main__":
    main()
