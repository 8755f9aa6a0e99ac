"""Reading a table as the import does, and making the files that it reads."""

import zipfile
from itertools import count
from pathlib import Path

from cran_desktop.exchange.files.spreadsheet import list_formats, read_spreadsheet
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.importing import plan_import
from cran_desktop.exchange.spreadsheets.matching import best_grid
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.questions import Answers
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.exchange.spreadsheets.sources import read_text
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.systems import SYSTEMS

AWKWARD = Path(__file__).parent / "awkward"


def planned(source, entry_type=Weapon, campaign=None, **answers):
    """`source` is pasted text or a path."""
    campaign = campaign or bare_campaign(CRAN_SYSTEM)
    system = SYSTEMS[campaign.info.system]
    list_format = list_formats(system)[kind_of(entry_type)]
    read_grids = read_text if isinstance(source, str) else read_spreadsheet
    grid = best_grid(list_format.headings, read_grids(source, list_format.headings.count_known))
    numbers = count()
    reading = Reading(list_format, grid, Answers(**answers))
    return plan_import(reading, Names(system, campaign), lambda: f"new{next(numbers)}")


def read(*arguments, **answers):
    plan = planned(*arguments, **answers)
    assert (plan.bad, plan.open_questions) == ([], [])
    return plan.entries("added", "updated", "unchanged")


def faults(*arguments):
    """The bad cells, and then the open questions."""
    plan = planned(*arguments)
    return [*map(str, plan.bad), *(question.text for question in plan.open_questions)]


def write_ods(path, rows_xml):
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:calcext="calc">'
            '<office:body><office:spreadsheet><table:table table:name="One">'
            f"{rows_xml}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(*cells, repeated=1):
    written = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        if isinstance(cell, str)
        else f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
        for cell in cells
    )
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{written}{padding}</table:table-row>'
