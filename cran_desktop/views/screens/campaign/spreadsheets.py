"""The commands that bring a spreadsheet in, and write one. With no list given, they stand for all the lists."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import flush_typing, toast
from cran_desktop.views.kit.file_dialogs import ask_to_open, ask_to_save
from cran_desktop.views.screens.campaign.import_dialog import SpreadsheetImportDialog

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".ods", ".xls")


def offer(parent: QWidget, workspace: Workspace, entry_type: type[Entry] | None, source: Path | str) -> None:
    flush_typing()
    title = f"Import {source.name}" if isinstance(source, Path) else "Paste cells"
    SpreadsheetImportDialog(parent, title, Importer(workspace, source, entry_type)).open()


def import_file(parent: QWidget, workspace: Workspace, entry_type: type[Entry] | None) -> None:
    kinds = f"Spreadsheets ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    if paths := ask_to_open(parent, "Import a spreadsheet", kinds):
        offer(parent, workspace, entry_type, paths[0])


def paste(parent: QWidget, workspace: Workspace, entry_type: type[Entry] | None) -> None:
    offer(parent, workspace, entry_type, QApplication.clipboard().text())


def export(parent: QWidget, workspace: Workspace, entry_type: type[Entry] | None) -> None:
    flush_typing()
    if entry_type and entry_type not in workspace.system.entry_types:
        raise Refusal("A foe is a whole sheet, too much for a row. Export its character file from its sheet.")
    name = f"{workspace.campaign.info.name} {entry_type.plural.lower() if entry_type else 'lists'}"
    if path := ask_to_save(parent, "Export to a spreadsheet", name, ".xlsx", "Excel workbook"):
        from cran_desktop.exchange.spreadsheets.exporting import export_lists

        lists = [entry_type] if entry_type else workspace.system.entry_types
        export_lists(path, lists, Names(workspace.system, workspace.campaign))
        toast(parent, f"Saved {path.name}.", "good")
