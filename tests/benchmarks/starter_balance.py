"""Plays the starter campaigns against themselves, on the ground.

Usage, from the project's folder: python -m tests.benchmarks.starter_balance [fights] [threats] [values] [--write]
It measures each prepared fight's odds, each foe's threat, and what some manoeuvres and weapons are worth. With
--write the threats are stored in resources/starters/*/foes.json.
"""

import gc
import json
from argparse import ArgumentParser
from dataclasses import replace
from functools import cache
from itertools import count

from cran_desktop.exchange.files.starters import STARTERS
from cran_desktop.rules.analysis.forecast import ESTIMATE_FIGHTS, Forecast
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.analysis.tactics import TACTICS, command_for
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.analysis.threat import HARMLESS, THREATS
from cran_desktop.rules.analysis.what_if import only_against
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.analysis.grounds import prepared_fights
from tests.rules.fighting import starter_sheets

THREAT_METRES = 10
THREAT_FIGHTS = 10  # At a time.
MOST_THREAT_RUNS = 6
DUELS = {"plain": 2000, "smart": 400}
DISTANCES = (None, 2, 10, 30, 60)
FIRST_MOVES = (4, 7, 10)  # In metres: for an Attack, a Charge and a Run.
WEAPONS = {
    "cran": (("crossbow", "sword"), ("bow", "sword"), ("crossbow", "bow")),
    "d100": (("sword", "pistol"),),
}


def open_ground(system, metres):
    """An empty fight whose sides will line up that far apart, or with None have no positions."""
    sample = prepared_fights(system)[0]
    fight = Fight(id="trial", name="Trial", opening_distance=metres, ground=Ground(on=metres is not None))
    return Scene(sample.system, sample.campaign, fight)


def report_fights(system):
    for scene in prepared_fights(system):
        states = StateCache(scene.system, scene.campaign)
        simulators = {one: Simulator(SimulationSetup(scene, one), states=states) for one in TACTICS}
        forecast = Forecast(
            PARTY, {one: each.play(range(ESTIMATE_FIGHTS)) for one, each in simulators.items()}
        )
        figures = f"{forecast.wins.in_full}; a death {forecast.a_death.brief}; drawn {forecast.draws.brief}"
        print(f"  {scene.fight.name}: {figures}", flush=True)


def party_prevails(scene, states):
    """Fights on only while a half is within the margin of error."""
    simulator = Simulator(SimulationSetup(scene, "smart"), states=states)
    tally = Tally()
    for first in range(0, MOST_THREAT_RUNS * FIGHTS_PER_RUN, FIGHTS_PER_RUN):
        tally += simulator.play(range(first, first + THREAT_FIGHTS))
        low, high = tally.chance(FOES).bounds
        if not low < 0.5 < high:
            break
    return tally.chance(FOES).share < 0.5


def threat_of(party, foe, states):
    """Searches outwards from the foe's present label."""

    @cache
    def wins(number):
        return not party_prevails(only_against(party, PARTY, foe, number), states)

    number = next((number for number, word in THREATS.items() if word == foe.threat), max(THREATS))
    while number in THREATS and not wins(number):
        number *= 2
    while number > 1 and wins(number // 2):
        number //= 2
    return THREATS.get(number, HARMLESS)


def report_threats(system):
    sample = prepared_fights(system)[0]
    members = [sheet for sheet in sample.sheets.values() if sheet.role == "party"]
    party = sides.join_all(open_ground(system, THREAT_METRES), members, PARTY)
    states = StateCache(sample.system, sample.campaign)
    threats = {}
    for foe in starter_sheets(system).values():
        if foe.role == "foe" and not foe.is_object:
            threats[foe.id] = {"threat": threat_of(party, foe, states)}
            print(f"  {foe.id}: {threats[foe.id]['threat']} (was {foe.threat})", flush=True)
    return threats


def write(system, threats):
    path = STARTERS / system / "foes.json"
    foes = json.loads(path.read_bytes())
    lines = (json.dumps(foe | threats.get(foe["id"], {}), ensure_ascii=False) for foe in foes)
    path.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", "utf-8")


def duels(system, metres, weapons):
    """Two of Side by side's standard fighters with those weapons, the first of the party: in each turn order."""
    empty = open_ground(system, metres)
    matchup = empty.system.simulation.matchups(empty.campaign)[0]
    ids = map(str, count())
    sheets = (matchup.contender(empty.campaign.entries[one]).sheet for one in weapons)
    both = [(replace(sheet, id=next(ids)), side) for sheet, side in zip(sheets, (PARTY, FOES), strict=True)]
    return [sides.join(sides.join(empty, *first), *second) for first, second in (both, both[::-1])]


def chance_in(scenes, tactics):
    runs = (
        Simulator(SimulationSetup(scene, tactics)).play(range(DUELS[tactics] // len(scenes)))
        for scene in scenes
    )
    return sum(runs, Tally())


def always(scene, manoeuvre):
    """The scene in a system whose party makes every plain attack with one manoeuvre."""
    hooks = scene.system.simulation

    def usual_action(campaign, actor):
        option = hooks.usual_action(campaign, actor)
        if actor.sheet.id == PARTY and option.command.manoeuvre == "attack":
            return replace(option, command=option.command.but(manoeuvre=manoeuvre))
        return option

    return replace(scene, system=replace(scene.system, simulation=replace(hooks, usual_action=usual_action)))


def report_values(system):
    for pair in WEAPONS[system]:
        for metres in DISTANCES:
            scenes = duels(system, metres, pair)
            forecast = Forecast(PARTY, {tactics: chance_in(scenes, tactics) for tactics in TACTICS})
            print(f"  {' against '.join(pair)} at {metres} m: {forecast.wins.in_full}", flush=True)
    if system == "cran":
        report_manoeuvres(system)


def report_manoeuvres(system):
    for metres in FIRST_MOVES:
        scene, _ = duels(system, metres, ("sword", "sword"))
        manoeuvre = command_for(SimulationSetup(scene).opening, "plain").manoeuvre
        print(
            f"  moving first at {metres} m, by {manoeuvre}: {chance_in([scene], 'plain').chance(PARTY)}",
            flush=True,
        )
    for manoeuvre in ("guard", "charge", "press", "heavy-blow"):
        for metres in DISTANCES:
            scenes = [always(one, manoeuvre) for one in duels(system, metres, ("sword", "sword"))]
            print(
                f"  always {manoeuvre} at {metres} m: {chance_in(scenes, 'plain').chance(PARTY)}", flush=True
            )


def main():
    parser = ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["fights", "threats", "values"])
    parser.add_argument("--system", choices=SYSTEMS)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    gc.set_threshold(500_000)  # Or Python scans the growing cache again and again.
    for system in [options.system] if options.system else SYSTEMS:
        print(system)
        if "fights" in options.parts:
            report_fights(system)
        if "threats" in options.parts:
            threats = report_threats(system)
            if options.write:
                write(system, threats)
        if "values" in options.parts:
            report_values(system)


if __name__ == "__main__":
    main()
