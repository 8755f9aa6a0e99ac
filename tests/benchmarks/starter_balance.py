"""Plays the starter campaigns against themselves: each prepared fight's odds, and each foe's threat.

Usage, from the project's folder: python -m tests.benchmarks.starter_balance [--write]
With --write the threats are stored in resources/starters/*/foes.json.
"""

import json
import sys
from collections import deque
from contextlib import closing
from functools import cache

from cran_desktop.exchange.starters import STARTERS
from cran_desktop.rules.fight import PARTY
from cran_desktop.rules.simulation import Trial
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.rules.tactics import TACTICS
from cran_desktop.rules.what_if import even_number, only_against
from cran_desktop.workers import Workers, all_cores
from tests.rules.fighting import starter_fights, starter_sheets

FIGHTS, FIGHTS_FOR_THREAT = 2000, 400
# By the fewest that make an even fight for the four characters of the sample fight.
THREATS = {16: "trivial", 7: "weak", 4: "fair", 2: "strong", 1: "deadly"}
HOPELESS = 0.15


def last(workers, scene, tactics, fights):
    return deque(workers.tallies(Trial(scene, tactics), fights), maxlen=1)[0]


def threat_of(workers, sample, foe):
    @cache
    def chance(number):
        return (
            last(workers, only_against(sample, PARTY, foe, number), "smart", FIGHTS_FOR_THREAT)
            .chance(PARTY)
            .share
        )

    number = even_number(chance)
    threat = next(word for fewest, word in THREATS.items() if number >= fewest)
    threat = "overwhelming" if chance(1) < HOPELESS else threat
    print(f"  {foe.name}: {threat}; the party beats {number} in {chance(number):.0%} of fights", flush=True)
    return threat


def write(system, threats):
    path = STARTERS / system / "foes.json"
    foes = json.loads(path.read_bytes())
    lines = (json.dumps(foe | threats.get(foe["id"], {}), ensure_ascii=False) for foe in foes)
    path.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", "utf-8")


def main():
    with closing(Workers(all_cores(), patience=0)) as workers:
        for system in SYSTEMS:
            print(system)
            for scene in starter_fights(system):
                chances = (f"{one} {last(workers, scene, one, FIGHTS).chance(PARTY)}" for one in TACTICS)
                print(f"  {scene.fight.name}: {', '.join(chances)}", flush=True)
            foes = [one for one in starter_sheets(system).values() if one.role == "foe" and not one.is_object]
            threats = {foe.id: {"threat": threat_of(workers, starter_fights(system)[0], foe)} for foe in foes}
            if "--write" in sys.argv:
                write(system, threats)


if __name__ == "__main__":
    main()
