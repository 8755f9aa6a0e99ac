"""What has been written to a library since its last backup, kept in memory.

Another program can overwrite the file at any moment. That backup and these writes then give back all that it held.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple


class Write(NamedTuple):
    """A statement as the driver was given it, with the values for each time that it ran."""

    statement: str
    values: list[Any]


class RecentWrites:
    """The writes of each commit, in order, under the stamp that it left."""

    def __init__(self, first_stamp: int) -> None:
        self._commits: list[tuple[int, list[Write]]] = [(first_stamp, [])]

    def add(self, stamp: int, writes: list[Write]) -> None:
        self._commits.append((stamp, writes))

    def since(self, stamp: int | None) -> list[Write] | None:
        """What leads from the library with that stamp to the present one, or None if that is not known."""
        place = self._place_of(stamp)
        if place is None:
            return None
        return [write for _, writes in self._commits[place + 1 :] for write in writes]

    def forget_up_to(self, stamp: int | None) -> None:
        """Lets go of all that a backup with this stamp holds."""
        place = self._place_of(stamp)
        if stamp is not None and place is not None:
            self._commits[: place + 1] = [(stamp, [])]

    def _place_of(self, stamp: int | None) -> int | None:
        return next((place for place, (left, _) in enumerate(self._commits) if left == stamp), None)


def replay(writes: Iterable[Write], connection: sqlite3.Connection) -> None:
    """Makes the writes again, in one transaction."""
    connection.execute("BEGIN")
    for write in writes:
        for values in write.values:
            connection.execute(write.statement, values)
    connection.commit()
