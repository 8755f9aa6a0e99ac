"""Pasted text and spreadsheet files as rows of cells."""

import csv
import io
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cran_desktop.exchange.files.documents import read_bytes
from cran_desktop.rules.core.errors import Refusal

MAX_FILE_BYTES = 16 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 200
TOP_ROWS = 50  # The headings are looked for in these.
SEPARATORS = "\t;,|"

Cell = str | float
Row = Sequence[Cell]
Recognise = Callable[[Row], int]  # How many of a row's cells are known headings.


@dataclass(frozen=True)
class Grid:
    """A worksheet, or with a `separator` a text. Its first row and column are the spreadsheet's 1 and A."""

    rows: Sequence[Row]
    title: str = ""
    separator: str = ""
    failed: Collection[tuple[int, int]] = ()  # The row and column of each formula that has no result.
    skipped: frozenset[int] = frozenset()  # Rows that are no entries, such as a total.

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)


def column_letter(index: int) -> str:
    """0 is A, and 26 is AA."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def tidy(text: str) -> str:
    """Without the differences that cannot be seen."""
    if text.isascii() and "\r" not in text:
        return text.strip()
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "").strip()


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"It has cells below row {MAX_ROWS:,}, which is the limit. Split it, or clear them.")
    if columns > MAX_COLUMNS:
        raise Refusal(f"It has cells beyond column {column_letter(MAX_COLUMNS - 1)}, which is the limit.")


def read_file(path: Path, recognise: Recognise) -> list[Grid]:
    """Goes by what the file holds, whatever its name says."""
    content = read_bytes(path, MAX_FILE_BYTES)
    if content.startswith(b"PK\x03\x04"):
        from cran_desktop.exchange.spreadsheets.workbooks import read_workbook

        return read_workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("It is an old XLS file, or has a password. Save it as XLSX, ODS or CSV, with none.")
    import chardet

    encoding = chardet.detect(content)["encoding"]
    if encoding is None:
        raise Refusal("It is not a spreadsheet. CSV, TSV, XLSX and ODS files can be read.")
    try:
        return [read_text(content.decode(encoding), recognise)]
    except UnicodeDecodeError:
        raise Refusal("Its letters cannot be read. Save it as UTF-8 CSV, or as XLSX.") from None


def read_text(text: str, recognise: Recognise) -> Grid:
    """The separator is the one that gives the most known headings, then the widest first row."""
    if len(text) > MAX_FILE_BYTES:
        raise Refusal(f"It is too large: the limit is {MAX_FILE_BYTES // 2**20} MiB.")
    csv.field_size_limit(MAX_FILE_BYTES)
    text = text.rstrip("\x1a")  # DOS programs end a file with it.

    def fitness(separator: str) -> tuple[int, bool, int]:
        top = [row[:MAX_COLUMNS] for row in islice(_records(text[:100_000], separator), TOP_ROWS) if any(row)]
        first = len(top[0]) if top else 0
        return max(map(recognise, top), default=0), separator == "\t" and first > 1, first

    separator = max(SEPARATORS, key=fitness)
    rows: list[Row] = []
    try:
        _collect(rows, _records(text, separator, strict=True))
    except csv.Error:
        if separator != "\t":
            raise Refusal(
                f'Row {len(rows) + 1} has a quotation mark (") that does not close its cell.'
            ) from None
        # Spreadsheets copy a cell such as `"Lucky" dagger` to the clipboard just as it stands.
        rows.clear()
        _collect(rows, (line.split("\t") for line in io.StringIO(text, newline=None)))
    if not rows:
        raise Refusal("It is empty.")
    return Grid(rows, separator=separator)


def _records(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _collect(rows: list[Row], records: Iterable[list[str]]) -> None:
    """Empty rows at the end, and empty cells at the end of a row, count towards no limit."""
    for number, record in enumerate(records, 1):
        if "".join(record).strip():
            check_size(number, len(record) if any(record[MAX_COLUMNS:]) else 0)
            rows += [()] * (number - 1 - len(rows))
            rows.append([tidy(cell) for cell in record[:MAX_COLUMNS]])
