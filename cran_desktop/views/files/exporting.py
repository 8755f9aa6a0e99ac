"""The three export commands."""

from PySide6.QtWidgets import QWidget

from cran_desktop.exchange import character_file, pack, secrets
from cran_desktop.exchange.differences import named
from cran_desktop.rules.explained import counted
from cran_desktop.rules.sheet import Sheet
from cran_desktop.viewmodels.files import exports
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.file_dialogs import ask_to_save
from cran_desktop.views.files.notices import Notice
from cran_desktop.views.kit import busy, flush_typing, toast


def export_character(parent: QWidget, workspace: Workspace, sheet: Sheet) -> None:
    def save() -> None:
        title = "Export character file"
        if path := ask_to_save(parent, title, sheet.name, character_file.SUFFIX, "Character"):
            exports.export_character(workspace, sheet.id, path)
            whom = "your GM" if workspace.campaign.info.for_player else "the player"
            advice = f" Send it to {whom}." if sheet.role == "party" else ""
            toast(parent, f"Saved {path.name}.{advice}", "good")

    if revealed := secrets.revealed_by(sheet, workspace.campaign):
        notice = Notice(
            parent,
            "This sheet uses secrets",
            f"{sheet.name} cannot be played without these entries, so the file will have their names and "
            "numbers. Their descriptions stay with you.",
            {"Secret": [named(one) for one in revealed]},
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
