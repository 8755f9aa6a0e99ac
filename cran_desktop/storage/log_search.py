"""Finding words in a campaign's log, whatever their case and accents.

The library has no index for it, which would make the file larger and every step slower. The log's words are read a
page at a time, newest first, and a page that no undo can reach any more is kept in memory.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlmodel import Session, bindparam, col, func, literal, not_, select

from cran_desktop.rules.core.text import folded, folded_once
from cran_desktop.storage.database import Database, execute
from cran_desktop.storage.tables import LogRow, StepRow

LINES_IN_A_PAGE = 2000
# As an expression, or SQLite would go by an index on the campaign, and walk its whole log for each page.
_OURS = col(LogRow.campaign).concat("") == bindparam("ours")
_ON_ONE_LINE = literal(" ").concat(func.replace(LogRow.text, "\n", " "))
# As one row, since making a row for each line would take longer than reading it.
_PAGE = select(func.group_concat(LogRow.number), func.group_concat(_ON_ONE_LINE, "\n")).where(
    _OURS, not_(LogRow.undone), col(LogRow.number).between(bindparam("first"), bindparam("last"))
)


class FoundLine(NamedTuple):
    """A line that has the words."""

    number: int
    evening: int
    text: str


class _Page(NamedTuple):
    """The numbers of some lines with commas between, and their folded words, a line for each."""

    numbers: str
    words: str


class LogSearch:
    """Searches one campaign's log. Every search may raise LibraryFailure."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self._settled: dict[int, _Page] = {}

    def find(self, query: str, most: int) -> Iterator[list[FoundLine]]:
        """Up to `most` lines that have every word of the query, newest first: a list for each page that is read."""
        words = folded(query).split()
        for page in self.pages():
            numbers = _numbers_with(page, words)[:most]
            yield self._lines(numbers) if numbers else []
            most -= len(numbers)
            if not most:
                return

    def pages(self) -> Iterator[_Page]:
        """Each page, newest first. Going through them makes the next search quick."""
        with self._database.reading() as session:
            last = session.exec(select(func.max(LogRow.number))).one() or 0
            open_from = self._first_undoable(session) or last + 1
        for first in range(last - last % LINES_IN_A_PAGE, -1, -LINES_IN_A_PAGE):
            page = self._settled.get(first) or self._read(first)
            if first + LINES_IN_A_PAGE <= open_from:
                self._settled[first] = page
            yield page

    def _first_undoable(self, session: Session) -> int | None:
        """The number of the first line that may yet be undone, and so give its number to another."""
        oldest = select(func.min(StepRow.number)).where(StepRow.campaign == self._campaign).scalar_subquery()
        query = select(LogRow.number).where(LogRow.campaign == self._campaign, LogRow.step >= oldest)
        return session.exec(query.order_by(col(LogRow.step), col(LogRow.number)).limit(1)).first()

    def _read(self, first: int) -> _Page:
        which = {"ours": self._campaign, "first": first, "last": first + LINES_IN_A_PAGE - 1}
        with self._database.reading() as session:
            numbers, words = tuple(execute(session, _PAGE, which).one())
        return _Page(numbers or "", folded_once(words or ""))

    def _lines(self, numbers: Sequence[int]) -> list[FoundLine]:
        query = select(LogRow.number, LogRow.evening, LogRow.text).where(col(LogRow.number).in_(numbers))
        with self._database.reading() as session:
            return [FoundLine(*row) for row in session.exec(query.order_by(col(LogRow.number).desc()))]


def _numbers_with(page: _Page, words: Sequence[str]) -> list[int]:
    if not (page.numbers and all(word in page.words for word in words)):
        return []
    lines = list(zip(page.numbers.split(","), page.words.split("\n"), strict=True))
    for word in words:
        lines = [line for line in lines if word in line[1]]
    return sorted((int(number) for number, _ in lines), reverse=True)
