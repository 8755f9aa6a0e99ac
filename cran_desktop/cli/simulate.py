"""`cran simulate`: fight an encounter's sides many times."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from cran_desktop.cli.reporting import print_json
from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.encounter import read_encounter
from cran_desktop.rules.analysis import assumptions
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.analysis.tally import FATES, MAX_ROUNDS, Tally
from cran_desktop.rules.core.formatting import percent
from cran_desktop.runtime.workers import MAX_WORKERS, Workers, all_cores

MAX_FIGHTS = 100_000_000
SECONDS_ALONE = 1.5  # A run that is over by then starts no other process.


def _up_to(highest: int) -> Callable[[str], int]:
    """An argparse type for a count from 1 to `highest`."""

    def count(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= highest):
            raise ArgumentTypeError(f"must be a whole number from 1 to {highest}, not “{text}”")
        return int(text)

    return count


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="an encounter file")
    add("--fights", type=_up_to(MAX_FIGHTS), default=10_000, metavar="N", help="how many (default 10000)")
    add("--seed", type=int, default=1, metavar="S", help="the same seed gives the same result (default 1)")
    add("--tactics", choices=TACTICS, default="plain", help="how everyone chooses (default plain)")
    add(
        "--cores",
        type=_up_to(MAX_WORKERS),
        default=all_cores(),
        metavar="N",
        help="how many to use (default all)",
    )
    add("--json", action="store_true", help="print one line of JSON")


def run(arguments: Namespace) -> int:
    with about_file(arguments.file):
        setup = SimulationSetup(read_encounter(arguments.file).scene, arguments.tactics, arguments.seed)
    with closing(Workers(arguments.cores if arguments.cores > 1 else 0, SECONDS_ALONE)) as workers:
        (tally,) = deque(workers.tallies(setup, arguments.fights), maxlen=1)
    if arguments.json:
        print_json(_as_data(setup, tally))
    else:
        _print_report(setup, tally)
    return 0


def _as_data(setup: SimulationSetup, tally: Tally) -> dict[str, object]:
    why_drawn = {"stalemates": dict(sorted(tally.stalemates.items()))} if setup.scene.on_ground else {}
    return {
        "fights": tally.fights,
        "wins": {side: tally.wins[side] for side in setup.sides},
        "draws": tally.wins[None],
        **why_drawn,
        "tactics": setup.tactics,
        "seed": setup.seed,
        "rounds": dict(sorted(tally.rounds.items())),
        "combatants": {
            who: {fate.replace(" ", "_"): tally.fates[who, fate] for fate in FATES} for who in setup.fighters
        },
    }


def _print_report(setup: SimulationSetup, tally: Tally) -> None:
    print(f"Fights: {tally.fights:,}, with seed {setup.seed}\n")
    for side in setup.sides:
        print(f"{side} wins: {tally.chance(side)}")
    if set(tally.stalemates) <= {"time"}:
        print(f"Drawn after {MAX_ROUNDS} rounds: {percent(tally.chance(None).share)}")
    else:
        print(f"Drawn: {tally.draws}")
    print(f"Rounds: {tally.length}\n")
    for who in setup.fighters:
        print(f"{who}: {', '.join(f'{fate} {percent(tally.risk(who, fate).share)}' for fate in FATES)}")
    print(f"\nTactics, {setup.tactics}: {assumptions.tactics_in_words(setup.tactics, setup.scene.on_ground)}")
    print(f"Not simulated: {assumptions.not_simulated(setup.scene)}")
