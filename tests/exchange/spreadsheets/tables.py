"""Reading a table as the import does, and making the files that it reads."""

import zipfile
from itertools import count

from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.grids import read_file, read_text
from cran_desktop.exchange.spreadsheets.headings import best_grid, match_grid, recogniser
from cran_desktop.exchange.spreadsheets.importing import plan_import
from cran_desktop.exchange.spreadsheets.layouts import straightened
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.systems import SYSTEMS


def planned(source, entry_type=Weapon, campaign=None):
    """`source` is pasted text or a path."""
    campaign = campaign or bare_campaign(CRAN_SYSTEM)
    recognise, numbers = recogniser(entry_type), count()
    grids = [read_text(source, recognise)] if isinstance(source, str) else read_file(source, recognise)
    grid = straightened(entry_type, best_grid(entry_type, grids))
    names = Names(SYSTEMS[campaign.info.system], campaign)
    return plan_import(entry_type, grid, match_grid(entry_type, grid), names, lambda: f"new{next(numbers)}")


def read(*arguments):
    result = planned(*arguments)
    assert not result.bad
    return result.entries("added", "updated", "unchanged")


def faults(*arguments):
    return [str(bad) for bad in planned(*arguments).bad]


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
