"""`cran export`: each campaign of a library as a whole-campaign pack."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from cran_desktop.app.paths import library_path
from cran_desktop.cli.reporting import complain
from cran_desktop.exchange.files.pack import SUFFIX
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import file_stem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.storage.library import Library
from cran_desktop.storage.opening import open_snapshot
from cran_desktop.viewmodels.files.exports import export_whole_campaign
from cran_desktop.viewmodels.workspace import Workspace

_LONGEST_NAME = 50  # At four bytes a letter, the file's name is still within the 255 that disks allow.


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--library", metavar="PATH", type=Path, help="a library file other than your own")
    parser.add_argument(
        "-o", "--output", metavar="FOLDER", type=Path, required=True, help="the folder to write the packs in"
    )


def run(arguments: Namespace) -> int:
    with closing(Library(library_path(arguments.library), open_snapshot)) as library:
        campaigns = [stored.info for stored in library.campaigns() if not stored.deleted]
        if not campaigns:
            raise Refusal(f"The library {library.path} has no campaign to export.")
        _make_folder(arguments.output)
        return max([_export(library, info, arguments.output) for info in sorted(campaigns, key=_file_name)])


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from error


def _file_name(info: CampaignInfo) -> str:
    """The campaign's name with a mark of its id, so that a pack only ever replaces one of the same campaign."""
    mark = sha256(info.id.encode()).hexdigest()[:8]
    return f"{file_stem(info.name[:_LONGEST_NAME])} {mark}{SUFFIX}"


def _export(library: Library, info: CampaignInfo, folder: Path) -> int:
    """Writes one campaign's pack, and returns the exit status that goes with it."""
    path = folder / _file_name(info)
    try:
        workspace = Workspace(library, info)
        left_out = export_whole_campaign(workspace, path)
    except Refusal as refusal:
        return complain(f"“{info.name}” was not exported. {refusal}")
    print(f"Wrote {path}.")
    status = complain(f"“{info.name}” is not whole. {left_out}") if left_out else 0
    if workspace.faults:
        return complain(
            f"Part of “{info.name}” cannot be read, and is left out. {' '.join(workspace.faults)}"
        )
    return status
