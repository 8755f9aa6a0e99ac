"""What the form for a made-up condition offers, and the condition that it describes."""

from collections.abc import Iterable

from cran_desktop.rules.model.effects import MINUTES, Condition, Modifier, TimeUnit
from cran_desktop.viewmodels.workspace import Workspace

UNITS = (*((unit, unit) for unit in ("turns", *MINUTES)), ("", "until removed"))


def changeable_numbers(workspace: Workspace) -> list[tuple[str, str]]:
    """The numbers that a condition can change, as keys with labels, after the choice of none."""
    in_play = workspace.system.stat_names(workspace.campaign)
    return [("", "no number"), *((key, name) for key, name in in_play.items() if key != "immunity")]


def modifiers_from(changes: Iterable[tuple[str, int]]) -> tuple[Modifier, ...]:
    """A modifier for each row of the form that names a number."""
    return tuple(Modifier(stat=stat, amount=amount) for stat, amount in changes if stat)


def condition_from(
    name: str, changes: Iterable[tuple[str, int]], length: int, unit: TimeUnit | None
) -> Condition:
    """The condition, which with no unit lasts until it is removed. Raises Refusal if it has no name."""
    if unit:
        return Condition.lasting(name.strip(), modifiers_from(changes), length, unit)
    return Condition(name=name.strip(), effects=modifiers_from(changes))
