"""What the simulator needs to be told by a rule system."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from cran_desktop.rules.campaign import Campaign
from cran_desktop.rules.turn import Command, Fighter, S

SHOT_METRES = 10


@dataclass(frozen=True)
class Move(Generic[S]):
    """A way to hurt an enemy, which takes `turns`. `actor` is as they will be when its last turn comes.

    `first_step` is what to do now, where that is not the command itself.
    """

    actor: Fighter[S]
    command: Command
    turns: int = 1
    first_step: Command | None = None

    def at(self, target: str) -> "Move[S]":
        return replace(self, command=replace(self.command, target=target))


@dataclass(frozen=True, kw_only=True)
class Repertoire(Generic[S]):
    plain: Callable[[Campaign, Fighter[S]], Command]  # Always allowed, at any enemy.
    moves: Callable[[Campaign, Fighter[S]], list[Move[S]]]
    variants: Callable[[Campaign, Move[S]], list[Move[S]]]  # The same move in each manoeuvre that suits it.
    # The sheet with only those wounds that bear on what its owner does, and the way back from that.
    outline: Callable[[Campaign, S], S]
    with_wounds_of: Callable[[S, S], S]
    lasting_injuries: Callable[[S], int] | None = None  # None where the rules maim nobody.


def shot_distance(max_range: float) -> float:
    return min(SHOT_METRES, max_range)
