"""The Share menu of a sheet."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import add_action, flush_typing


@dataclass(frozen=True)
class ShareCommand:
    """`function(parent, workspace, sheet)` in `views/<module>`, which is imported when the command is chosen."""

    text: str
    module: str
    function: str

    def run(self, parent: QWidget, model: SheetModel[Any]) -> None:
        flush_typing()
        found = getattr(import_module(f"cran_desktop.views.{self.module}"), self.function)
        found(parent, model.workspace, model.sheet)


SHARE_COMMANDS: list[ShareCommand] = [
    # One line for each command, in the menu's order.
    ShareCommand("Export character file…", "files.exporting", "export_character"),
    ShareCommand("Print, PDF or Markdown…", "printing.dialog", "preview_sheet"),
]


def fill_share_menu(parent: QWidget, model: SheetModel[Any], menu: QMenu) -> None:
    for command in SHARE_COMMANDS:
        add_action(menu, command.text, partial(command.run, parent, model))
