"""The newest lines of a campaign's log, kept in memory so that screens can follow each step with no query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.storage.log import is_selected

_MOST_SELECTIONS = 8
_SPARE_LINES = 40  # More than were asked for, to take the place of those that an undo removes.


@dataclass
class _Tail:
    """Up to `length` of the last lines of one selection. It is `whole` if the selection has no earlier one."""

    length: int
    lines: list[StoredLogLine]
    whole: bool


class RecentLines:
    """The ends of the selections that were last asked for. `read` gets one from the library."""

    def __init__(self, read: Callable[[LogFilter, int], list[StoredLogLine]]) -> None:
        self._read = read
        self._tails: dict[LogFilter, _Tail] = {}

    def last(self, selection: LogFilter, count: int) -> list[StoredLogLine]:
        """The last `count` lines of the selection, oldest first."""
        tail = self._tails.pop(selection, None)
        if tail is None or (len(tail.lines) < count and not tail.whole):
            length = count + _SPARE_LINES
            lines = self._read(selection, length)
            tail = _Tail(length, lines, whole=len(lines) < length)
        self._tails[selection] = tail
        if len(self._tails) > _MOST_SELECTIONS:
            del self._tails[next(iter(self._tails))]
        return tail.lines[max(0, len(tail.lines) - count) :]

    def add(self, lines: Sequence[StoredLogLine]) -> None:
        """Takes in the lines of a step that has been stored."""
        for selection, tail in self._tails.items():
            tail.lines += [line for line in lines if is_selected(line, selection)]
            if len(tail.lines) > tail.length:
                del tail.lines[: -tail.length]
                tail.whole = False

    def drop_from(self, number: int) -> None:
        """Leaves out the lines of a step that has been undone, which begin at this number."""
        for tail in self._tails.values():
            tail.lines = [line for line in tail.lines if line.number < number]

    def clear(self) -> None:
        self._tails.clear()
