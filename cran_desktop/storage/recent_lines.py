"""The newest lines of a campaign's log, kept in memory so that screens can follow each step with no query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.storage.log import is_selected

_MOST_SELECTIONS = 8


@dataclass
class _Tail:
    """The last `length` lines of one selection, or all of them if it has fewer."""

    length: int
    lines: list[StoredLogLine]


class RecentLines:
    """The ends of the selections that were last asked for. `read` gets one from the library."""

    def __init__(self, read: Callable[[LogFilter, int], list[StoredLogLine]]) -> None:
        self._read = read
        self._tails: dict[LogFilter, _Tail] = {}

    def last(self, selection: LogFilter, count: int) -> list[StoredLogLine]:
        """The last `count` lines of the selection, oldest first."""
        tail = self._tails.pop(selection, None)
        if tail is None or tail.length < count:
            tail = _Tail(count, self._read(selection, count))
        self._tails[selection] = tail
        if len(self._tails) > _MOST_SELECTIONS:
            del self._tails[next(iter(self._tails))]
        return tail.lines[max(0, len(tail.lines) - count) :]

    def add(self, lines: Sequence[StoredLogLine]) -> None:
        """Takes in the lines of a step that has been stored."""
        for selection, tail in self._tails.items():
            tail.lines += [line for line in lines if is_selected(line, selection)]
            del tail.lines[: max(0, len(tail.lines) - tail.length)]

    def clear(self) -> None:
        self._tails.clear()
