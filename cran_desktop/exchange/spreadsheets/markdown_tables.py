"""The tables of a Markdown page as grids of plain text. A row's number is that of its line."""

import html
import re
from dataclasses import dataclass, field

from cran_desktop.exchange.spreadsheets.grids import Grid, Row, check_size, tidy
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import free_name

MAX_TABLES = 100
_LINE_END = re.compile(r"\r\n?|\n")
_BAR = re.compile(r"(?<!\\)\|")
_UNDERLINE = re.compile(r":?-+:?")
_TITLE = re.compile(r"#{1,6} (.+)")
# Each is bounded, so that a long cell of marks that never close is still quick to read.
_LINK = re.compile(r"!?\[([^\[\]]{1,500})\]\([^()]{0,500}\)|\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)([^\s*_`](?:(?!\1).){0,500}?)(?<!\s)\1(?!\w)")
_STYLE_TAG = re.compile(r"</?(?:b|i|u|em|strong)>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_ENTITY = re.compile(r"&#?\w{1,10};")


@dataclass
class _Table:
    """A table as it is being read. It is `framed` if its lines begin with a bar."""

    title: str
    framed: bool
    rows: dict[int, Row] = field(default_factory=dict)
    emphasised: set[int] = field(default_factory=set)

    def add(self, index: int, line: str) -> None:
        cells = _cells(line)
        check_size(index + 1, len(cells))
        self.rows[index] = [_plain(cell) for cell in cells]
        first = next(filter(None, cells), "")
        if _EMPHASIS.fullmatch(first) or _STYLE_TAG.match(first):
            self.emphasised.add(index)

    def as_grid(self) -> Grid:
        rows = [self.rows.get(index, ()) for index in range(max(self.rows) + 1)]
        return Grid(rows, self.title, "|", emphasised=frozenset(self.emphasised))


def read_markdown(text: str) -> list[Grid]:
    """A grid for each table, or none if the text has none. Tables with the same headings are one."""
    if "|" not in text:
        return []
    lines = [line.strip() for line in _LINE_END.split(text)]
    tables: dict[tuple[str, ...], _Table] = {}
    table = None
    title = "Table"
    for index, line in enumerate(lines):
        if not line:
            continue
        following = lines[index + 1] if index + 1 < len(lines) else ""
        # Inside a table, a line of dashes is a row of nothings.
        is_inside = table is not None and "|" in lines[index - 1]
        if not is_inside and _is_underline(following) and any(headings := tuple(map(_plain, _cells(line)))):
            if headings not in tables:
                name = free_name(title, {one.title for one in tables.values()})
                tables[headings] = _Table(name, line.startswith("|"))
                tables[headings].add(index, line)
            table = tables[headings]
        elif titled := _TITLE.match(line):
            title = _plain(titled[1].rstrip(" #"))
        elif table and _is_row(table, line, lines[index - 1]):
            table.add(index, line)
        if len(tables) > MAX_TABLES:
            raise Refusal(f"It has more than {MAX_TABLES} different tables, which is the limit.")
    return [table.as_grid() for table in tables.values()]


def _is_row(table: _Table, line: str, previous: str) -> bool:
    """Whether a line below a table belongs to it. Rows after a gap do, so that none is lost."""
    if table.framed and not line.startswith("|"):
        return "|" in line and bool(previous)
    return "|" in line or "|" in previous


def _is_underline(line: str) -> bool:
    return "|" in line and "-" in line and all(map(_UNDERLINE.fullmatch, _cells(line)))


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in _BAR.split(line.removeprefix("|"))]
    return cells if cells[-1] else cells[:-1]


def _plain(cell: str) -> str:
    """A cell as it reads on the page."""
    cell = _LINK.sub(lambda link: link[1] or link[2], cell.replace("\\|", "|"))
    cell = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", cell))  # Italics may stand inside bold.
    cell = _BREAK.sub("\n", _STYLE_TAG.sub("", cell))
    cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    return tidy(_ESCAPE.sub(r"\1", cell))
