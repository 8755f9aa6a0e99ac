"""Spreadsheet files: reading one, writing one, and the formats of a rule system's lists."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cran_desktop.exchange.files.documents import read_bytes, write_atomically
from cran_desktop.exchange.spreadsheets.grids import MAX_FILE_BYTES, Grid, Recognise
from cran_desktop.exchange.spreadsheets.list_format import Dialect, ListFormat, formats_in
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.sources import read_content
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.interface.system import RuleSystem

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".ods", ".xls")


def list_formats(system: RuleSystem[Any]) -> Mapping[str, ListFormat]:
    """Every list that a spreadsheet can fill, by its kind. The foes come last."""
    dialect = exchange_of(system.key).spreadsheets or Dialect
    return formats_in(dialect(), system)


def read_spreadsheet(path: Path, recognise: Recognise) -> list[Grid]:
    """A file's worksheets or tables. It goes by what the file holds, whatever its name says."""
    return read_content(read_bytes(path, MAX_FILE_BYTES), recognise)


def export_lists(path: Path, entry_types: Iterable[type], names: Names) -> None:
    """Writes an XLSX workbook with a worksheet for each list."""
    from cran_desktop.exchange.spreadsheets.exporting import as_workbook  # Slow to import.

    formats = {one.entry_type: one for one in list_formats(names.system).values()}
    write_atomically(path, as_workbook([formats[entry_type] for entry_type in entry_types], names))
