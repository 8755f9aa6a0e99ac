"""`cran sheet`: a character file on paper, as Markdown, or as a page for a phone."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.exchange.interface.document import Document
from cran_desktop.exchange.printouts.as_markdown import write_markdown
from cran_desktop.exchange.printouts.for_phone import write_phone_page
from cran_desktop.exchange.printouts.papers import character_sheet
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.files.reading import read_file

_NO_PACK = "The file has only the entries that it uses. Give --pack for all the spells, tasks and skills."


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in (".pdf", ".md", ".html"):
        raise ArgumentTypeError(f"“{text}” must end in .pdf or .md, or in .html for a phone")
    return Path(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a character file")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=_output,
        required=True,
        help="the .pdf, .md or .html file to write",
    )
    parser.add_argument(
        "--paper",
        type=str.capitalize,
        choices=("A4", "Letter"),
        help="by default, the size usual where you are",
    )
    parser.add_argument(
        "--pack",
        metavar="PACK",
        type=Path,
        help="the campaign's pack, whose tasks and spells are then listed",
    )


def run(arguments: Namespace) -> int:
    file = read_file(arguments.file)
    if not isinstance(file, CharacterFile):
        raise Refusal(f"{arguments.file.name}: This is not a character file.")
    campaign = _campaign(file, arguments.pack)
    output = arguments.output
    detail = ""
    match output.suffix.lower():
        case ".html":
            write_phone_page(
                output, campaign, file.sheet, file.portrait, [one.sheet for one in file.companions]
            )
            if campaign is file.campaign:
                print(_NO_PACK, file=sys.stderr)
        case ".md":
            write_markdown(output, _documents(campaign, file))
        case _:
            detail = f": {_write_pdf(output, _documents(campaign, file), arguments.paper)}"
    print(f"Wrote {output}{detail}.")
    return 0


def _campaign(file: CharacterFile, pack_path: Path | None) -> Campaign:
    """The campaign to print the sheet with. A character file carries only the entries that it uses, and no tasks."""
    if pack_path:
        pack = read_file(pack_path)
        if not isinstance(pack, Pack) or pack.system is not file.system:
            raise Refusal(f"{pack_path.name}: This is not the pack of a {file.system.title} campaign.")
        return pack.campaign.with_entries(one for one in file.entries if one.id not in pack.campaign.entries)
    starter = starter_campaign(file.system)
    if file.campaign.info.id == starter.info.id:
        return file.campaign.with_entries([*starter.entries.values(), *file.entries])
    return file.campaign


def _documents(campaign: Campaign, file: CharacterFile) -> list[Document]:
    return [character_sheet(campaign, one.sheet, one.portrait) for one in (file, *file.companions)]


def _write_pdf(path: Path, documents: list[Document], paper: str | None) -> str:
    # Markdown needs no Qt.
    from PySide6.QtWidgets import QApplication

    from cran_desktop.viewmodels.files.printing import usual_paper
    from cran_desktop.views.dialogs.printing.output import write_pdf

    # On Windows only the usual platform, which needs no display either, finds the fonts for other scripts.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    _app = QApplication.instance() or QApplication(["cran", "-platform", platform])
    paper = paper or usual_paper()
    return f"{counted(write_pdf(path, documents, paper), 'page')}, {paper}"
