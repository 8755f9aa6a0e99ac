"""The commands that bring a spreadsheet into a list, and write one."""

from collections.abc import Iterable
from pathlib import Path

from cran_desktop.exchange.files.spreadsheet import SUFFIXES, export_lists
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.campaign.contents import FOES
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.viewmodels.workspace import Workspace

FILE_FILTER = f"Spreadsheets ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"


def first_spreadsheet(paths: Iterable[Path]) -> Path | None:
    """The first of some files whose name is a spreadsheet's."""
    return next((path for path in paths if path.suffix.lower() in SUFFIXES), None)


class Spreadsheets:
    """Import and export for one `section` of the campaign. A section that is no list stands for all the lists."""

    def __init__(self, workspace: Workspace, section: str) -> None:
        self._workspace = workspace
        self._section = section
        self._entry_type = workspace.system.entry_type(section)
        self.can_export = section != FOES

    def start_import(self, source: Path | str) -> Importer:
        """Reads a file or pasted text, for a preview. Raises Refusal if it is no table."""
        return Importer(self._workspace, source, self._section)

    def export_name(self) -> str:
        """The name to offer for an exported file. Raises Refusal where there is nothing to export."""
        if not self.can_export:
            raise Refusal(
                "A foe is a whole sheet, too much for a row. Export its character file from its sheet."
            )
        what = self._entry_type.plural.lower() if self._entry_type else "lists"
        return f"{self._workspace.campaign.info.name} {what}"

    def export(self, path: Path) -> str:
        """Writes a workbook, and returns what to tell the GM."""
        system = self._workspace.system
        entry_types = [self._entry_type] if self._entry_type else system.entry_types
        export_lists(path, entry_types, Names(system, self._workspace.campaign))
        return f"Saved {path.name}."
