"""Mounts, hirelings and vehicles: sheets of their own that belong to a party member, who lists their ids."""

from collections.abc import Iterable
from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.sheet import S, Sheet

MAX_COMPANIONS = 50  # Of one character.


def owner_among(sheets: Iterable[S], companion_id: str) -> S | None:
    """The one of these sheets that the companion belongs to, if any."""
    return next((one for one in sheets if companion_id in one.companions), None)


def with_companion(owner: S, companion: Sheet) -> S:
    """The owner with one more companion. Raises Refusal past the limit."""
    if len(owner.companions) >= MAX_COMPANIONS:
        raise Refusal(f"A character can have at most {MAX_COMPANIONS} companions.")
    return replace(owner, companions=(*owner.companions, companion.id))


def without_companion(owner: S, companion_id: str) -> S:
    return replace(owner, companions=tuple(one for one in owner.companions if one != companion_id))


def as_companion(foe: S, new_id: str) -> S:
    """A foe's like, for a player to have. What the GM wrote of the foe does not go with it."""
    return replace(
        foe, id=new_id, role="companion", description="", notes="", threat="", retired=False, history=()
    )
