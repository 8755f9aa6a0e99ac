"""Checks that write each kind of file and read it again."""

import csv
from html import unescape

from cran_desktop.cli.self_test.sandbox import Sandbox, require
from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.files.spreadsheet import export_lists, list_formats, read_spreadsheet
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.exchange.spreadsheets.importing import plan_import
from cran_desktop.exchange.spreadsheets.matching import best_grid
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.questions import Answers
from cran_desktop.exchange.spreadsheets.reading import Reading
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.files.exports import export_character, export_phone_page, export_whole_campaign
from cran_desktop.views.dialogs.printing.output import write_pdf

_AWKWARD_NAME = "Żaneta la Sûre"
_WESTERN_ROWS = [["Name", "Description"], ["Épée", "Très légère, forgée à Genève pour l'été"]]


def characters_and_packs(sandbox: Sandbox) -> str:
    """Exports a character and the whole of each campaign, and reads them again."""
    character, pack = (sandbox.folder / f"{_AWKWARD_NAME}.{ending}" for ending in ("cranchar", "cranpack"))
    for workspace in sandbox.each_campaign():
        sheet = workspace.everything(Sheet)[0]
        export_character(workspace, sheet.id, character)
        export_whole_campaign(workspace, pack)
        one = read_any(character)
        whole = read_any(pack)
        require(isinstance(one, CharacterFile) and one.sheet == sheet, f"{sheet.name} came back changed")
        require(
            isinstance(whole, Pack) and whole.campaign.entries == workspace.campaign.entries,
            f"{workspace.campaign.info.name} came back changed",
        )
    return "written and read again in each system"


def spreadsheets(sandbox: Sandbox) -> str:
    """Sends every list through a workbook, and reads a CSV file as Windows writes it."""
    workbook = sandbox.folder / "lists.xlsx"
    entries = 0
    for workspace in sandbox.each_campaign():
        names = Names(workspace.system, workspace.campaign)
        kinds = workspace.system.entry_types
        export_lists(workbook, kinds, names)
        grids = read_spreadsheet(workbook, len)
        for kind in kinds:
            list_format = list_formats(workspace.system)[kind_of(kind)]
            reading = Reading(list_format, best_grid(list_format.headings, grids), Answers())
            same = plan_import(reading, names, str).entries("unchanged")
            exported = sum(type(entry) is kind for entry in workspace.campaign.entries.values())
            require(len(same) == exported, f"{kind.plural} came back changed")
            entries += exported

    text = sandbox.folder / "list.csv"
    with text.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file).writerows(_WESTERN_ROWS)
    require(read_spreadsheet(text, len)[0].rows == _WESTERN_ROWS, "the accents of a CSV file are misread")
    return f"{entries} entries through XLSX, and a CSV file from Windows"


def phone_pages(sandbox: Sandbox) -> str:
    """Writes a character's page for a phone in each system."""
    path = sandbox.folder / f"{_AWKWARD_NAME}.html"
    with_figures = 0
    for workspace in sandbox.each_campaign():
        sheet = workspace.sheets("party")[0]
        export_phone_page(workspace, sheet.id, path)
        page = path.read_text(encoding="utf-8")
        require(sheet.name in unescape(page) and "Attacks" in page, f"{sheet.name}'s page has no sheet in it")
        require("prefers-color-scheme" in page, "it has no style")
        with_figures += "data-location" in page
    require(with_figures, "none has a figure")
    return f"written in each system, {with_figures} with a figure"


def pdf(sandbox: Sandbox) -> str:
    """Writes a character sheet of each system as a PDF."""
    path = sandbox.folder / f"{_AWKWARD_NAME}.pdf"
    pages = 0
    for workspace in sandbox.each_campaign():
        pages += write_pdf(path, [character_sheet(workspace.campaign, workspace.everything(Sheet)[0])])
        content = path.read_bytes()
        require(content.startswith(b"%PDF") and b"%%EOF" in content[-32:], "it is not a whole PDF")
        require(b"/FontFile" in content, "it has no text")
    return f"{counted(pages, 'page')} of character sheets"
