"""`cran check`: whether files are sound, and whether a character is legal."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from cran_desktop.cli.reporting import complain, print_json
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.map_files import is_map_file
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.files.replay import replay
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.viewmodels.files.reading import read_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="a character, pack, encounter or map file"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            facts, words = _examine(path)
        except Refusal as refusal:
            status = complain(refusal)
            if arguments.json:
                print_json({"file": str(path), "sound": False, "error": str(refusal)})
        else:
            if arguments.json:
                print_json({"file": str(path), "sound": True, **facts})
            else:
                print(f"{path.name}: sound. {words}")
    return status


def _examine(path: Path) -> tuple[dict[str, Any], str]:
    """What there is to say of a sound file: as data, and in words."""
    if is_map_file(path):
        return _map(path)
    file = read_file(path)
    if isinstance(file, CharacterFile):
        return _character(file)
    if isinstance(file, Pack):
        return _pack(file)
    with about_file(path):
        replay(file)
    system = file.scene.system
    combatants = len(file.scene.sheets)
    turns = len(file.turns)
    facts = {"kind": "encounter", "system": system.key, "combatants": combatants, "turns": turns}
    return facts, f"A {system.title} encounter: {counted(combatants, 'combatant')}, {counted(turns, 'turn')}."


def _character(file: CharacterFile) -> tuple[dict[str, Any], str]:
    found = file.system.problems(file.campaign, file.sheet)
    problems, warnings = ([one.text for one in found if one.warning == kind] for kind in (False, True))
    facts = {
        "kind": "character",
        "system": file.system.key,
        "name": file.sheet.name,
        "campaign": file.campaign.info.name,
        "legal": not problems,
        "problems": problems,
        "warnings": warnings,
    }
    verdict = "is not legal" if problems else "is legal"
    first = f"{file.sheet.name}, a {file.system.title} character of “{file.campaign.info.name}”, {verdict}."
    return facts, "\n  ".join([first, *problems, *(f"Note: {one}" for one in warnings)])


def _map(path: Path) -> tuple[dict[str, Any], str]:
    # Only maps need Qt.
    from cran_desktop.viewmodels.maps.progress import Progress
    from cran_desktop.viewmodels.maps.reading import read_source

    imported = read_source(path, Progress())
    size = (round(imported.map.width, 3), round(imported.map.height, 3))
    is_found = imported.grid_source != "not found"
    facts = {
        "kind": "map",
        "name": imported.map.name,
        "pixels": imported.pixels,
        "squares": imported.squares if is_found else None,
        "metres": size if is_found else None,
        "grid": imported.grid_source,
        "walls": imported.map.pieces_of_wall,
        "doors": imported.map.doors,
    }
    told = [f"{imported.pixels[0]:,} × {imported.pixels[1]:,} pixels"] if imported.pixels else []
    if is_found:
        told.append(f"{plain(size[0])} × {plain(size[1])} m")
    return facts, f"A map of {' and '.join(told)}. {imported.news}"


def _pack(pack: Pack) -> tuple[dict[str, Any], str]:
    shelves = Counter(one.shelf for one in pack.records)
    name = pack.campaign.info.name
    counts = [
        ("entry", "entries", len(pack.campaign.entries)),
        ("character", "characters", shelves["character"]),
        ("fight", "fights", shelves["fight"]),
        ("line", "lines", len(pack.lines)),
    ]
    kind = "whole campaign" if pack.whole else "players' pack"
    if shelves["map"]:
        counts.insert(-1, ("map", "maps", shelves["map"]))
    held = ", ".join(counted(number, noun, plural) for noun, plural, number in counts if number) or "empty"
    facts = {"kind": kind, "system": pack.system.key, "name": name, **{key: n for _, key, n in counts}}
    return facts, f"The {kind} “{name}” for {pack.system.title}: {held}."
