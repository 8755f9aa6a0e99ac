"""A worksheet as rows of cells, and the limits on its size."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import shortened

MAX_FILE_BYTES = 16 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 200
TOP_ROWS = 50  # The headings are looked for in this many rows that hold something.
_QUOTED_LENGTH = 40

Cell = str | float
Row = Sequence[Cell]
Recognise = Callable[[Row], int]  # How many of a row's cells are known headings.


@dataclass(frozen=True)
class Grid:
    """A worksheet, or with a `separator` a table in a text. Its first row and column are the spreadsheet's 1 and A."""

    rows: Sequence[Row]
    title: str = ""
    separator: str = ""
    failed: Collection[tuple[int, int]] = ()  # The row and column of each formula that has no result.
    emphasised: frozenset[int] = frozenset()  # Rows that begin in bold or italics.
    skipped: frozenset[int] = frozenset()  # Rows that are no entries, such as a total.

    def filled_rows(self, below: int = -1) -> Iterator[tuple[int, Row]]:
        """Each row that holds something, with its index."""
        for index in range(below + 1, len(self.rows)):
            row = self.rows[index]
            if row.count("") < len(row):
                yield index, row

    def headings(self, header: int) -> Row:
        """The row of that index, or nothing for -1."""
        return self.rows[header] if header >= 0 else ()

    def body(self, header: int) -> Iterator[tuple[int, Row]]:
        """The filled rows under the headings, without the headings where a long table repeats them."""
        headings = self.headings(header)
        return ((index, row) for index, row in self.filled_rows(header) if row != headings)

    def column(self, column: int, header: int) -> list[Cell]:
        """What a column holds under the headings, without empty cells and skipped rows."""
        cells = (cell_at(row, column) for index, row in self.body(header) if index not in self.skipped)
        return [cell for cell in cells if cell != ""]


def cell_at(row: Row, column: int) -> Cell:
    """A row's cell, which is empty beyond the row's end."""
    return row[column] if column < len(row) else ""


def column_letter(index: int) -> str:
    """A column's name in a spreadsheet: 0 is A, and 26 is AA."""
    before = column_letter(index // 26 - 1) if index >= 26 else ""
    return before + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    """The opposite of `column_letter`."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def quoted(cell: Cell) -> str:
    """A cell for a message: in quotation marks, on one line, and not too long."""
    return f"“{shortened(' '.join(as_text(cell)[:200].split()), _QUOTED_LENGTH)}”"


def has_letters(cell: Cell) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell))


def tidy(text: str) -> str:
    """The text without the differences that cannot be seen."""
    if text.isascii() and "\r" not in text:
        return text.strip()
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "").strip()


def check_size(rows: int, columns: int) -> None:
    """Raises Refusal for a worksheet past the limits."""
    if rows > MAX_ROWS:
        raise Refusal(f"It has cells below row {MAX_ROWS:,}, which is the limit. Split it, or clear them.")
    if columns > MAX_COLUMNS:
        raise Refusal(f"It has cells beyond column {column_letter(MAX_COLUMNS - 1)}, which is the limit.")
