"""The export commands in the window: the warning, the choice of a path, and the word that it is done."""

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.files import export_commands
from cran_desktop.viewmodels.files.export_commands import Export
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.dialogs.files.notices import Notice
from cran_desktop.views.kit import busy, flush_typing, toast
from cran_desktop.views.kit.file_dialogs import ask_for_folder, ask_to_save


def export_character(parent: QWidget, workspace: Workspace, sheet: Sheet) -> None:
    _begin(parent, export_commands.of_character(workspace, sheet))


def export_phone_page(parent: QWidget, workspace: Workspace, sheet: Sheet) -> None:
    _begin(parent, export_commands.of_phone_page(workspace, sheet))


def export_party(parent: QWidget, workspace: Workspace) -> None:
    flush_typing()
    _begin(parent, export_commands.of_party(workspace))


def export_players_pack(parent: QWidget, workspace: Workspace) -> None:
    flush_typing()
    _begin(parent, export_commands.of_players_pack(workspace))


def export_whole_campaign(parent: QWidget, workspace: Workspace) -> None:
    flush_typing()
    _begin(parent, export_commands.of_whole_campaign(workspace))


def _begin(parent: QWidget, export: Export) -> None:
    if warning := export.warning:
        notice = Notice(parent, warning.title, warning.text, warning.lists)
        notice.add_buttons("Export…", lambda: _save(parent, export))
        notice.open()
    else:
        _save(parent, export)


def _save(parent: QWidget, export: Export) -> None:
    if file := export.file:
        path = ask_to_save(parent, export.title, file.name, file.suffix, file.kind)
    else:
        path = ask_for_folder(parent, export.title)
    if path:
        with busy():
            done = export.write(path)
        toast(parent, done.text, done.tone)
