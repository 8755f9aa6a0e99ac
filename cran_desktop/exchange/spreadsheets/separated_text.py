"""CSV, TSV and pasted cells as a grid."""

import csv
import io
from collections.abc import Iterable
from itertools import islice

from cran_desktop.exchange.spreadsheets.grids import (
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    TOP_ROWS,
    Grid,
    Recognise,
    Row,
    check_size,
    tidy,
)
from cran_desktop.rules.core.errors import Refusal

SEPARATORS = "\t;,|"
_SAMPLE_LENGTH = 100_000


def best_separator(text: str, recognise: Recognise) -> tuple[str, int]:
    """The separator that gives the most known headings, then the widest first row; and how many it gives."""

    def merits(separator: str) -> tuple[int, bool, int]:
        filled = (row[:MAX_COLUMNS] for row in _records(text[:_SAMPLE_LENGTH], separator) if any(row))
        top = list(islice(filled, TOP_ROWS))
        width = len(top[0]) if top else 0
        return max(map(recognise, top), default=0), separator == "\t" and width > 1, width

    scores = {separator: merits(separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best, scores[best][0]


def read_separated(text: str, separator: str) -> Grid:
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
    csv.field_size_limit(MAX_FILE_BYTES)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _collect(rows: list[Row], records: Iterable[list[str]]) -> None:
    """Adds the records to the rows. Empty ones at the end, and empty cells at a row's end, count towards no limit."""
    for number, record in enumerate(records, 1):
        if "".join(record).strip():
            check_size(number, len(record) if any(record[MAX_COLUMNS:]) else 0)
            rows += [()] * (number - 1 - len(rows))
            rows.append([tidy(cell) for cell in record[:MAX_COLUMNS]])
