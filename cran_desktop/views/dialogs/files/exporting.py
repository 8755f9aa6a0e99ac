"""The export commands."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.files import character_file, pack
from cran_desktop.exchange.files.differences import named
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.files import exports
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.files.notices import Notice
from cran_desktop.views.kit import busy, flush_typing, toast
from cran_desktop.views.kit.file_dialogs import ask_for_folder, ask_to_save


def export_character(parent: QWidget, workspace: Workspace, sheet: Sheet) -> None:
    def save() -> None:
        title = "Export character file"
        if path := ask_to_save(parent, title, sheet.name, character_file.SUFFIX, "Character"):
            exports.export_character(workspace, sheet.id, path)
            whom = "your GM" if workspace.campaign.info.for_player else "the player"
            advice = f" Send it to {whom}." if sheet.role == "party" else ""
            toast(parent, f"Saved {path.name}.{advice}", "good")

    _warn_of_secrets(parent, workspace, [sheet], save)


def export_party(parent: QWidget, workspace: Workspace) -> None:
    def save() -> None:
        if inside := ask_for_folder(parent, "Choose where to put the party's sheets"):
            with busy():
                folder = exports.export_party(workspace, inside)
            saved = f"Saved {counted(len(party), 'sheet')} in the folder “{folder.name}”."
            toast(parent, f"{saved} Send each player their own.", "good")

    flush_typing()
    if not (party := workspace.sheets("party")):
        raise Refusal("The party is empty. Make or import the players' characters first.")
    _warn_of_secrets(parent, workspace, party, save)


def _warn_of_secrets(
    parent: QWidget, workspace: Workspace, sheets: Sequence[Sheet], save: Callable[[], None]
) -> None:
    revealed: dict[str, list[str]] = {}
    for sheet in sheets:
        for entry in secrets.revealed_by(sheet, workspace.campaign):
            revealed.setdefault(sheet.name, []).append(named(entry))
    if revealed:
        notice = Notice(
            parent,
            "Secrets in use",
            "A sheet cannot be played without the entries that it uses, so its file will have the names and "
            "numbers of these. Their descriptions stay with you.",
            revealed,
        )
        notice.add_buttons("Export…", save)
        notice.open()
    else:
        save()


def export_players_pack(parent: QWidget, workspace: Workspace) -> None:
    flush_typing()
    campaign = workspace.campaign
    name = f"{campaign.info.name} for players"
    if path := ask_to_save(parent, "Export the players' pack", name, pack.SUFFIX, "Campaign pack"):
        exports.export_players_pack(workspace, path)
        hidden = len(secrets.hidden_ids(campaign) & campaign.entries.keys())
        left_out = f" or {counted(hidden, 'secret entry', 'secret entries')}" if hidden else ""
        toast(
            parent,
            f"Saved {path.name}, without the characters, foes, fights, log{left_out}. Send it to your players.",
            "good",
        )


def export_whole_campaign(parent: QWidget, workspace: Workspace) -> None:
    flush_typing()
    name = f"{workspace.campaign.info.name} in full"
    if path := ask_to_save(parent, "Export the whole campaign", name, pack.SUFFIX, "Campaign pack"):
        with busy():
            exports.export_whole_campaign(workspace, path)
        if workspace.faults:
            toast(
                parent,
                f"Saved {path.name}, without what cannot be read. {' '.join(workspace.faults)}",
                "harm",
            )
        else:
            toast(
                parent,
                f"Saved {path.name}. It holds everything, secrets too, so keep it to yourself.",
                "good",
            )
