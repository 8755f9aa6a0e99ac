"""`cran self-test`: shows that this copy of the app works, above all the parts that freezing tends to break."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from cran_desktop.cli.reporting import complain
from cran_desktop.cli.self_test import bodies, files, library, maps, shipped, simulation
from cran_desktop.cli.self_test.sandbox import Check, Sandbox

# In order: the later ones use the campaigns that the earlier ones made.
CHECKS: dict[str, Check] = {
    "Modules": shipped.modules,
    "Pictures and fonts": shipped.pictures_and_fonts,
    "Manual": shipped.manual,
    "Migrations": library.migrations,
    "Starter campaigns": library.starter_campaigns,
    "Worker processes": simulation.worker_processes,
    "Fights": library.fights,
    "Screens": library.screens,
    "Bodies": bodies.figures,
    "Characters and packs": files.characters_and_packs,
    "Spreadsheets": files.spreadsheets,
    "PDF": files.pdf,
    "Phone pages": files.phone_pages,
    "Reopening": library.reopening,
    "Maps": maps.importing,
    "Backups": library.backing_up,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--on-screen", action="store_true", help="show the window instead of drawing it unseen"
    )


def run(arguments: Namespace) -> int:
    failures = []
    with (
        TemporaryDirectory(prefix="cran-self-test-") as folder,
        closing(Sandbox(Path(folder), arguments.on_screen)) as sandbox,
    ):
        for name, check in CHECKS.items():
            try:
                print(f"ok      {name}: {sandbox.attempt(check)}", flush=True)
            except Exception as fault:
                print(f"FAILED  {name}: {fault} ({type(fault).__name__})", flush=True)
                failures.append(name)
    if failures:
        return complain(f"The self-test failed: {', '.join(failures)}.")
    print("Everything works.")
    return 0
