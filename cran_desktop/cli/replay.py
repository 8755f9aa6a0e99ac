"""`cran replay`: play encounter files and print what happened."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from pathlib import Path

from cran_desktop.cli.replay_wording import detail_of, text_of
from cran_desktop.cli.reporting import for_each_file, print_json
from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.encounter import read_encounter
from cran_desktop.exchange.files.replay import Replay, replay
from cran_desktop.rules.core.formatting import percent


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="an encounter file")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--odds", action="store_true", help="add the exact odds of each attack's outcome")


def run(arguments: Namespace) -> int:
    def play(path: Path) -> None:
        with about_file(path):
            played = replay(read_encounter(path), arguments.odds)
        if arguments.json:
            print_json({"file": str(path), **played.as_data()})
        else:
            _print_log(path, played)

    return for_each_file(arguments.files, play)


def _print_log(path: Path, played: Replay) -> None:
    print(path)
    current = 0
    for step in played.steps:
        for index, logged in enumerate(step.log):
            if logged.round != current:
                current = logged.round
                print(f"\nRound {current}")
            print(f"  {text_of(logged.line)}")
            if detail := detail_of(logged.line):
                print(f"      {detail}")
            if step.odds and not index:
                _print_odds("odds", step.odds)
            if step.victims and not index:
                for who, odds in step.victims.items():
                    _print_odds(f"odds on {who}", odds)
    print("\nAt the end")
    for who, sheet in played.scene.sheets.items():
        vitals = played.scene.vitals(who)
        print(f"  {sheet.name}: {vitals.state}, damage {vitals.damage} against {vitals.limit} {vitals.unit}")
    print()


def _print_odds(title: str, odds: dict[str, Fraction]) -> None:
    chances = (f"{result} {percent(chance)} ({chance})" for result, chance in odds.items())
    print(f"      {title}: {', '.join(chances)}")
