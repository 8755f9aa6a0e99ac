"""The campaign's log: every line ever written, with when and where."""

from dataclasses import dataclass, field

from cran_desktop.rules.turn import Line


@dataclass(frozen=True, kw_only=True)
class Written:
    """A line of the log. `fight` is empty outside fights; `number` is its place in a library, once stored."""

    line: Line
    evening: int
    time: str = ""  # Local, as "2026-03-14T19:30".
    fight: str = ""
    round: int = 0
    secret: bool = False
    number: int = field(default=0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which lines to read. A field left as it is rules nothing out."""

    fight: str | None = None
    evening: int | None = None
    about: str = ""
    public: bool = False
