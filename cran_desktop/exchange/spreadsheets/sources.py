"""Files and pasted text as grids."""

from cran_desktop.exchange.spreadsheets.grids import MAX_FILE_BYTES, Grid, Recognise
from cran_desktop.exchange.spreadsheets.markdown_tables import read_markdown
from cran_desktop.exchange.spreadsheets.separated_text import best_separator, read_separated
from cran_desktop.rules.core.errors import Refusal

# What spreadsheets save text in. Among all that it knows, chardet takes a short table for some rare one.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "gb18030", "big5"),
)


def read_content(content: bytes, recognise: Recognise) -> list[Grid]:
    """The worksheets or tables in a file's bytes."""
    if content.startswith(b"PK\x03\x04"):
        from cran_desktop.exchange.spreadsheets.workbooks import read_workbook  # Slow to import.

        return read_workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Refusal("It has a password. Save a copy without one.")
        raise Refusal("It is an old XLS file, or has a password. Save it as XLSX, ODS or CSV, with none.")
    return read_text(_decoded(content), recognise)


def _decoded(content: bytes) -> str:
    import chardet  # Slow to import.

    encoding = chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal("It is not a spreadsheet. CSV, TSV, XLSX, ODS and Markdown files can be read.")
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("Its letters cannot be read. Save it as UTF-8 CSV, or as XLSX.") from None


def read_text(text: str, recognise: Recognise) -> list[Grid]:
    """The tables of a Markdown page, or else the text as one table of separated values."""
    if len(text) > MAX_FILE_BYTES:
        raise Refusal(f"It is too large: the limit is {MAX_FILE_BYTES // 2**20} MiB.")
    text = text.rstrip("\x1a")  # DOS programs end a file with it.
    separator, known_headings = best_separator(text, recognise)
    tables = read_markdown(text)
    # One cell of a CSV file may hold a Markdown table, too.
    if any(recognise(next(table.filled_rows())[1]) >= known_headings for table in tables):
        return tables
    return [read_separated(text, separator)]
