"""The export commands: what each asks, what it warns of first, and what it says afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cran_desktop.exchange.files import character_file, pack
from cran_desktop.exchange.interface.entry_words import named
from cran_desktop.exchange.printouts import for_phone
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.redaction import Redaction
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.companions import owner_of, with_their_companions
from cran_desktop.viewmodels.files import exports
from cran_desktop.viewmodels.files.replies import Done, Report
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class Destination:
    """The file to ask for: its proposed name, its suffix, and what its kind is called."""

    name: str
    suffix: str
    kind: str


@dataclass(frozen=True)
class Export:
    """An export that waits for its path, which is a folder's if there is no `file`.

    The `warning` is to be agreed to before that is asked.
    """

    title: str
    file: Destination | None
    write: Callable[[Path], Done]
    warning: Report | None = None


def of_character(workspace: Workspace, sheet: Sheet) -> Export:
    """The export of one sheet with its companions. That of a companion is its owner's."""
    sheet = owner_of(workspace, sheet) or sheet

    def write(path: Path) -> Done:
        exports.export_character(workspace, sheet.id, path)
        whom = "your GM" if workspace.campaign.info.for_player else "the player"
        advice = f" Send it to {whom}." if sheet.role == "party" else ""
        return Done(f"Saved {path.name}.{advice}", "good")

    file = Destination(sheet.name, character_file.SUFFIX, "Character")
    return Export(
        "Export character file",
        file,
        write,
        _secrets_in_use(workspace, with_their_companions(workspace, [sheet])),
    )


def of_phone_page(workspace: Workspace, sheet: Sheet) -> Export:
    """The export of one sheet as a page to read on a phone."""

    def write(path: Path) -> Done:
        exports.export_phone_page(workspace, sheet.id, path)
        return Done(f"Saved {path.name}. Send it to the phone by mail or chat, and open it there.", "good")

    file = Destination(sheet.name, for_phone.SUFFIX, "Web page")
    return Export(
        "Save a page for a phone",
        file,
        write,
        _secrets_in_use(workspace, with_their_companions(workspace, [sheet])),
    )


def of_party(workspace: Workspace) -> Export:
    """The export of a file for each member of the party. Raises Refusal if it is empty."""
    party = workspace.sheets("party")
    if not party:
        raise Refusal("The party is empty. Make or import the players' characters first.")

    def write(inside: Path) -> Done:
        folder = exports.export_party(workspace, inside)
        saved = f"Saved {counted(len(party), 'sheet')} in the folder “{folder.name}”."
        return Done(f"{saved} Send each player their own, with its page for a phone.", "good")

    return Export(
        "Choose where to put the party's sheets",
        None,
        write,
        _secrets_in_use(workspace, with_their_companions(workspace, party)),
    )


def _secrets_in_use(workspace: Workspace, sheets: Sequence[Sheet]) -> Report | None:
    campaign = workspace.campaign
    revealed: dict[str, list[str]] = {}
    for sheet in sheets:
        entries = [*secrets.revealed_by(sheet, campaign), *Redaction(campaign, sheet).undescribed()]
        for line in dict.fromkeys(map(named, entries)):
            revealed.setdefault(sheet.name, []).append(line)
    text = (
        "A sheet cannot be played without the entries that it uses, so its file will have the names and "
        "numbers of these. Their descriptions stay with you."
    )
    return Report("Secrets in use", text, revealed) if revealed else None


def of_players_pack(workspace: Workspace) -> Export:
    """The export of the campaign's lists and house rules for the players."""

    def write(path: Path) -> Done:
        exports.export_players_pack(workspace, path)
        hidden = len(secrets.secrets_of(workspace.campaign).entries)
        left_out = f" or {counted(hidden, 'secret entry', 'secret entries')}" if hidden else ""
        saved = f"Saved {path.name}, without the characters, foes, fights, maps, log{left_out}."
        return Done(f"{saved} Send it to your players.", "good")

    file = Destination(f"{workspace.campaign.info.name} for players", pack.SUFFIX, "Campaign pack")
    return Export("Export the players' pack", file, write)


def of_whole_campaign(workspace: Workspace) -> Export:
    """The export of everything, for another computer."""

    def write(path: Path) -> Done:
        left_out = exports.export_whole_campaign(workspace, path)
        if workspace.faults:
            lacking = " ".join([*workspace.faults, left_out]).strip()
            return Done(f"Saved {path.name}, without what cannot be read. {lacking}", "harm")
        if left_out:
            return Done(f"Saved {path.name}. {left_out}", "harm")
        return Done(f"Saved {path.name}. It holds everything, secrets too, so keep it to yourself.", "good")

    file = Destination(f"{workspace.campaign.info.name} in full", pack.SUFFIX, "Campaign pack")
    return Export("Export the whole campaign", file, write)
