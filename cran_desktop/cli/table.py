"""`cran table`: read a spreadsheet as the campaign's import would, and print its entries."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from cran_desktop.cli.reporting import print_json
from cran_desktop.cli.table_answers import add_answer_flags, answers_in, asked
from cran_desktop.exchange.files.documents import about_file, as_data
from cran_desktop.exchange.files.spreadsheet import list_formats, read_spreadsheet
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.grids import Grid, as_text
from cran_desktop.exchange.spreadsheets.importing import ImportPlan, plan_import
from cran_desktop.exchange.spreadsheets.list_format import ListFormat
from cran_desktop.exchange.spreadsheets.matching import best_grid, unread_columns
from cran_desktop.exchange.spreadsheets.names import AnyNames, Names
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.exchange.spreadsheets.vocabulary import squeezed
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.systems import SYSTEMS

_FAULTS_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    usual = next(iter(SYSTEMS))
    parser.add_argument("kind", metavar="KIND", help="the list, such as weapons or spells")
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, XLSX, ODS or Markdown file")
    parser.add_argument(
        "--system", choices=SYSTEMS, default=usual, help=f"the rule system (default: {usual})"
    )
    parser.add_argument("--worksheet", metavar="NAME", help="the one to read (default: the best fit)")
    parser.add_argument("--json", action="store_true", help="print the entries as a JSON list")
    add_answer_flags(parser)
    parser.set_defaults(wrong_usage=parser.error)


def run(arguments: Namespace) -> int:
    system = SYSTEMS[arguments.system]
    list_format = _named_list(arguments)
    answers = answers_in(arguments, list_format)
    names = AnyNames(system, replace(bare_campaign(system), entries={}))
    with about_file(arguments.file):
        grids = read_spreadsheet(arguments.file, list_format.headings.count_known)
        reading = Reading(list_format, _chosen_grid(list_format, grids, arguments.worksheet), answers)
        if reading.matching.header < 0:
            labels = ", ".join(one.spec.label for one in list_format.fields.values())
            raise Refusal(f"No row has the headings of {list_format.entry_type.plural.lower()}: {labels}.")
        plan = plan_import(reading, names, lambda: "")
    # Outside `about_file`, which would cut a long message short.
    if objections := _objections(plan):
        raise Refusal(f"{arguments.file.name}: " + "\n  ".join(objections))

    _print_notes(reading, plan)
    entries = plan.entries("added")
    if arguments.json:
        print_json([_as_json(list_format, entry) for entry in entries])
    else:
        _print_entries(list_format, entries, names)
    return 0


def _named_list(arguments: Namespace) -> ListFormat:
    system = SYSTEMS[arguments.system]
    formats = list_formats(system).values()
    named = [one for one in formats if squeezed(arguments.kind) in one.headings.list_names]
    if not named:
        lists = ", ".join(one.entry_type.plural.lower() for one in formats)
        arguments.wrong_usage(f"{system.title} has no list “{arguments.kind}”. It has: {lists}.")
    return named[0]


def _chosen_grid(list_format: ListFormat, grids: list[Grid], title: str | None) -> Grid:
    titles = ", ".join(f"“{grid.title}”" for grid in grids if grid.title) or "none"
    if title is None:
        grid = best_grid(list_format.headings, grids)
        if len(grids) > 1:
            _note(f"Read “{grid.title}” of the worksheets {titles}; see --worksheet.")
        return grid
    for grid in grids:
        if grid.title.casefold() == title.casefold():
            return grid
    raise Refusal(f"It has no worksheet “{title}”. It has {titles}.")


def _objections(plan: ImportPlan) -> list[str]:
    """A line for each bad cell, and then the open questions."""
    lines = [str(fault) for fault in plan.bad[:_FAULTS_SHOWN]]
    if len(plan.bad) > _FAULTS_SHOWN:
        lines.append(f"And {len(plan.bad) - _FAULTS_SHOWN:,} more.")
    for question in plan.open_questions:
        lines += asked(question)
    return lines


def _note(text: str) -> None:
    print(f"cran: {text}", file=sys.stderr)


def _print_notes(reading: Reading, plan: ImportPlan) -> None:
    if unread := unread_columns(reading.grid, reading.matching):
        _note(f"Left out, as no column of this list: {', '.join(unread)}.")
    if skipped := [f"row {row.index + 1}" for row in plan.rows if row.fate == "skipped"]:
        _note(f"Left out, as a subheading, a total or a note: {', '.join(skipped)}.")
    for note in plan.notes:
        _note(note)


def _as_json(list_format: ListFormat, entry: Entry) -> dict[str, Any]:
    stored = as_data(entry)
    data = {name: stored[name] for name in list_format.fields}
    data |= {
        key: int(value) for key, value in data.items() if isinstance(value, float) and value.is_integer()
    }
    # As in an encounter file, only a missile weapon has a range and a speed.
    if data.get("max_range") == 0:
        data["max_range"] = None
        if data.get("speed") == 1:
            data["speed"] = None
    return data


def _print_entries(list_format: ListFormat, entries: list[Entry], names: Names) -> None:
    formats = list_format.cell_formats(names)
    for entry in entries:
        print(entry.name)
        for name, form in formats.items():
            value = getattr(entry, name)
            spec = form.field.spec
            if name != "name" and value != form.field.default:
                print(f"  {spec.label}: {as_text(form.write(value))} {spec.unit}".rstrip())
