"""What one gesture is about to write."""

from datetime import date, datetime
from uuid import uuid4

from cran_desktop.rules.model.log import LogLine, StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.storage.records import Key, key_of


def new_id() -> str:
    """An id for a new record, which no other library will have."""
    return uuid4().hex[:16]


def new_stamp() -> Stamp:
    """A new id with today's date, for a line of a character's history."""
    return Stamp(new_id(), date.today().isoformat())


class Draft:
    """The records and log lines of one step, collected until it is stored. A change to None deletes."""

    def __init__(self, evening: int) -> None:
        self._evening = evening
        self.changes: dict[Key, Record | None] = {}
        self.lines: list[StoredLogLine] = []

    def put(self, *records: Record) -> None:
        self.changes |= {key_of(record): record for record in records}

    def delete(self, *records: Record) -> None:
        self.changes |= {key_of(record): None for record in records}

    def say(self, *lines: LogLine, secret: bool = False, fight: str = "", round: int = 0) -> None:
        """Adds lines to the log, in the words that they have now."""
        now = datetime.now().isoformat(timespec="minutes")
        self.lines += [
            StoredLogLine(
                line=line.rendered(),
                evening=self._evening,
                time=now,
                fight=fight,
                round=round,
                secret=secret,
                impact=line.impact if fight else None,
                revision=line.revision,
            )
            for line in lines
        ]
