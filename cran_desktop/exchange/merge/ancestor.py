"""The sheet that two sides last had in common."""

from collections.abc import Callable, Sequence

from cran_desktop.exchange.files.versions import Clock, Version, includes, latest, merged_clock, shared
from cran_desktop.exchange.interface.sheet_parts import UNKNOWN, Parts, Shape

# Merges that one ancestor may take. Past it, numbers that both sides changed are asked about.
MAX_CROSSINGS = 200


def ancestor(
    clock: Clock, versions: Sequence[Version], shape: Shape, parts_of: Callable[[Version], Parts]
) -> tuple[Parts, bool]:
    """The sheet with just the changes that `clock` includes, and whether the versions had all of them.

    When files cross in the post no one version has them all, so the ancestor is itself a merge.
    """
    steps_left = MAX_CROSSINGS

    def at(wanted: Clock, among: Sequence[Version]) -> tuple[Parts, bool]:
        nonlocal steps_left
        among = [one for one in among if includes(wanted, one.clock)]
        if not among:
            return {}, False
        first, *others = latest(among)
        parts = parts_of(first)
        reached = first.clock
        for other in others:
            if not steps_left:
                return {}, False
            steps_left -= 1
            base, exact = at(shared(reached, other.clock), among)
            parts = _agreed(shape, base, parts, parts_of(other), exact)
            reached = merged_clock([reached, other.clock])
        return parts, reached == wanted

    return at(clock, versions)


def _agreed(shape: Shape, base: Parts, one: Parts, other: Parts, exact: bool) -> Parts:
    """Two versions merged, with no value for a part that somebody would have had to choose."""
    agreed: Parts = {}
    for part in {**one, **other}:
        first, second = shape.outcomes(part, base, one, other, exact)
        agreed[part] = first if first == second else UNKNOWN
    return agreed
