"""The Share menu of a sheet."""

from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import add_action, flush_typing


def fill_share_menu(parent: QWidget, model: SheetModel[Any], menu: QMenu) -> None:
    """Adds the commands to export and print. Each loads when it is chosen, which keeps a sheet quick to open."""

    def export() -> None:
        from cran_desktop.views.dialogs.files.exporting import export_character

        export_character(parent, model.workspace, model.sheet)

    def for_phone() -> None:
        from cran_desktop.views.dialogs.files.exporting import export_phone_page

        export_phone_page(parent, model.workspace, model.sheet)

    def preview() -> None:
        from cran_desktop.views.dialogs.printing.dialog import preview_sheet

        preview_sheet(parent, model.workspace, model.sheet)

    flush_typing()
    add_action(menu, "Export character file…", export)
    add_action(menu, "For a phone…", for_phone)
    add_action(menu, "Print, PDF or Markdown…", preview)
