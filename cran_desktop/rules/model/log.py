"""The campaign's log: every line ever written, with when and where."""

from dataclasses import dataclass, field
from typing import Literal

from cran_desktop.rules.model.sheet import Sheet

Tone = Literal["plain", "harm", "good", "gm", "note"]


@dataclass(frozen=True)
class LogLine:
    """A sentence of the log with its arithmetic. `about` maps the ids of those in it to their names."""

    text: str
    detail: str = ""
    about: tuple[tuple[str, str], ...] = ()
    tone: Tone = "plain"


def say(text: str, *people: Sheet, detail: str = "", tone: Tone = "plain") -> LogLine:
    return LogLine(text, detail, tuple({person.id: person.name for person in people}.items()), tone)


@dataclass(frozen=True, kw_only=True)
class StoredLogLine:
    """A line of the log. `fight` is empty outside fights; `number` is its place in a library, once stored."""

    line: LogLine
    evening: int
    time: str = ""  # Local, as "2026-03-14T19:30".
    fight: str = ""
    round: int = 0
    secret: bool = False
    number: int = field(default=0, compare=False)


@dataclass(frozen=True, kw_only=True)
class LogFilter:
    """Which lines to read. A field left as it is rules nothing out."""

    fight: str | None = None
    evening: int | None = None
    about: str = ""
    public: bool = False
