"""`cran table`: read a spreadsheet as the campaign's import would, and print its entries."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from cran_desktop.cli.reporting import print_json
from cran_desktop.exchange.files.documents import about_file, as_data
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.foes import importable
from cran_desktop.exchange.spreadsheets.grids import Grid, as_text, read_file
from cran_desktop.exchange.spreadsheets.headings import (
    best_grid,
    list_fields,
    list_names,
    match_grid,
    recogniser,
    squeezed,
    unread_columns,
)
from cran_desktop.exchange.spreadsheets.importing import plan_import
from cran_desktop.exchange.spreadsheets.layouts import straightened
from cran_desktop.exchange.spreadsheets.names import AnyNames, Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.systems import SYSTEMS

_FAULTS_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", help="the list, such as weapons or spells")
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, XLSX or ODS file")
    parser.add_argument("--system", choices=SYSTEMS, default="cran", help="the rule system (default: cran)")
    parser.add_argument("--worksheet", metavar="NAME", help="the one to read (default: the best fit)")
    parser.add_argument("--json", action="store_true", help="print the entries as a JSON list")
    parser.set_defaults(wrong_usage=parser.error)


def run(arguments: Namespace) -> int:
    system = SYSTEMS[arguments.system]
    entry_type = next(
        (one for one in importable(system) if squeezed(arguments.kind) in list_names(one)), None
    )
    if entry_type is None:
        lists = ", ".join(one.plural.lower() for one in importable(system))
        arguments.wrong_usage(f"{system.title} has no list “{arguments.kind}”. It has: {lists}.")
    assert entry_type
    names = AnyNames(system, replace(bare_campaign(system), entries={}))
    with about_file(arguments.file):
        grid = _chosen(entry_type, read_file(arguments.file, recogniser(entry_type)), arguments.worksheet)
        entries = _read(entry_type, straightened(entry_type, grid), names)
    if arguments.json:
        print_json([_as_json(entry) for entry in entries])
    else:
        _print_entries(entry_type, entries, names)
    return 0


def _chosen(entry_type: type[Entry], grids: list[Grid], title: str | None) -> Grid:
    titles = ", ".join(f"“{grid.title}”" for grid in grids if grid.title) or "none"
    if title is None:
        grid = best_grid(entry_type, grids)
        if len(grids) > 1:
            print(f"cran: Read “{grid.title}” of the worksheets {titles}; see --worksheet.", file=sys.stderr)
        return grid
    for grid in grids:
        if grid.title.casefold() == title.casefold():
            return grid
    raise Refusal(f"It has no worksheet “{title}”. It has {titles}.")


def _read(entry_type: type[Entry], grid: Grid, names: Names) -> list[Entry]:
    matching = match_grid(entry_type, grid)
    if matching.header < 0:
        labels = ", ".join(one.spec.label for one in list_fields(entry_type))
        raise Refusal(f"No row has the headings of {entry_type.plural.lower()}: {labels}.")
    planned = plan_import(entry_type, grid, matching, names, lambda: "")
    if planned.bad:
        more = len(planned.bad) - _FAULTS_SHOWN
        faults = [str(fault) for fault in planned.bad[:_FAULTS_SHOWN]]
        if more > 0:
            faults.append(f"And {more:,} more.")
        raise Refusal("\n  ".join(faults))
    if unread := unread_columns(grid, matching):
        print(f"cran: Left out, as no column of this list: {', '.join(unread)}.", file=sys.stderr)
    if skipped := [f"row {index + 1}" for index in sorted(grid.skipped)]:
        print(f"cran: Left out, as a subheading, a total or a note: {', '.join(skipped)}.", file=sys.stderr)
    return planned.entries("added")


def _as_json(entry: Entry) -> dict[str, Any]:
    stored = as_data(entry)
    data = {one.name: stored[one.name] for one in list_fields(type(entry))}
    data |= {
        key: int(value) for key, value in data.items() if isinstance(value, float) and value.is_integer()
    }
    # As in an encounter file, only a missile weapon has a range and a speed.
    if data.get("max_range") == 0:
        data["max_range"] = None
        if data.get("speed") == 1:
            data["speed"] = None
    return data


def _print_entries(entry_type: type[Entry], entries: list[Entry], names: Names) -> None:
    formats = [CellFormat(one, names) for one in list_fields(entry_type) if one.name != "name"]
    for entry in entries:
        print(entry.name)
        for form in formats:
            value = getattr(entry, form.field.name)
            column = form.field.spec
            if value != form.field.default:
                print(f"  {column.label}: {as_text(form.write(value))} {column.unit}".rstrip())
