"""The dialogs that bring a spreadsheet in, and write one."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from cran_desktop.viewmodels.campaign.spreadsheets import FILE_FILTER, Spreadsheets
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import add_action, flush_typing, toast
from cran_desktop.views.kit.file_dialogs import ask_to_open, ask_to_save
from cran_desktop.views.screens.campaign.import_dialog import SpreadsheetImportDialog


class SpreadsheetCommands:
    """The spreadsheet commands of one section of the campaign, as its page and the screen offer them."""

    def __init__(self, page: QWidget, workspace: Workspace, section: str) -> None:
        self._page = page
        self._model = Spreadsheets(workspace, section)

    def fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Import a file…", self.import_file)
        add_action(menu, "Paste cells…", self.paste)
        if self._model.can_export:
            add_action(menu, "Export to XLSX…", self.export)

    def preview(self, source: Path | str) -> None:
        """Opens the preview of a file or of pasted text."""
        flush_typing()
        SpreadsheetImportDialog(self._page, self._model.start_import(source)).open()

    def import_file(self) -> None:
        if paths := ask_to_open(self._page, "Import a spreadsheet", FILE_FILTER):
            self.preview(paths[0])

    def paste(self) -> None:
        self.preview(QApplication.clipboard().text())

    def export(self) -> None:
        flush_typing()
        name = self._model.export_name()
        if path := ask_to_save(self._page, "Export to a spreadsheet", name, ".xlsx", "Excel workbook"):
            toast(self._page, self._model.export(path), "good")
