"""What comes out of an action."""

from dataclasses import dataclass
from typing import Generic, Literal

from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.sheet import S

Mark = Literal["stunned", "crippled", "shattered", "wounded", "dropped"]


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """`fighters` are those whom the action may have changed, as they are now."""

    fighters: tuple[Fighter[S], ...]
    lines: tuple[LogLine, ...] = ()
    result: str = "none"
    damage: int = 0
    degrees: int = 0
    marks: frozenset[Mark] = frozenset()
    margin: int = 0  # How far a task's roll was from its target, either way.
