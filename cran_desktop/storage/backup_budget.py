"""Which backups are kept. Only their numbers and sizes decide it, never the clock."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

MOST_BACKUPS = 20
MOST_BYTES = 150 * 10**6
RECENT = 10  # So many of the newest are all kept, while they fit.
FEWEST = 3  # So many of the newest are kept whatever their size.
MOST_SAFEGUARDS = 5
SAFEGUARDED_FOR = 100  # Later backups, which is about a dozen evenings.


class Counted(Protocol):
    """What the budget knows of a backup. A safeguard holds work that the library itself may no longer have."""

    @property
    def number(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def is_safeguard(self) -> bool: ...


B = TypeVar("B", bound=Counted)


def to_drop(backups: Sequence[B]) -> list[B]:
    """Those that must go, of backups listed newest first. What stays lies ever further apart towards the oldest."""
    kept = list(backups)
    recent = [one for one in kept if kept[0].number - one.number < SAFEGUARDED_FOR]
    safeguards = [one for one in recent if one.is_safeguard][:MOST_SAFEGUARDS]
    dropped = []
    while (too_large := sum(one.size for one in kept) > MOST_BYTES) or len(kept) > MOST_BACKUPS:
        spared = FEWEST if too_large else RECENT
        places = [place for place in range(spared, len(kept)) if kept[place] not in safeguards]
        if not places:
            break
        dropped.append(kept.pop(min(places, key=lambda place: _gap_without(kept, place))))
    return dropped


def _gap_without(kept: Sequence[Counted], place: int) -> float:
    """The gap that dropping one would leave, as a share of how far back that gap reaches."""
    if place == len(kept) - 1:
        return 1
    newer = kept[place - 1].number
    older = kept[place + 1].number
    return (newer - older) / (kept[0].number - older + 1)
