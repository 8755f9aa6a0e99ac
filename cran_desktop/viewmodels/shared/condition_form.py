"""What the form for a condition offers, and the condition that it describes: a ready one, or one made up."""

from collections.abc import Iterable, Sequence

from cran_desktop.rules.core.text import folded, sort_key
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import MINUTES, Condition, Modifier, TimeUnit
from cran_desktop.viewmodels.workspace import Workspace

UNITS = (*((unit, unit) for unit in ("turns", *MINUTES)), ("", "until removed"))


def changeable_numbers(workspace: Workspace) -> list[tuple[str, str]]:
    """The numbers that a condition can change, as keys with labels, after the choice of none."""
    in_play = workspace.system.stat_names(workspace.campaign)
    return [("", "no number"), *((key, name) for key, name in in_play.items() if key != "immunity")]


def ready_conditions(workspace: Workspace) -> list[ConditionType]:
    """The campaign's conditions that can be picked, by name."""
    campaign = workspace.campaign
    known = (one for one in campaign.offered(ConditionType) if not (one.secret and campaign.info.for_player))
    return sorted(known, key=lambda one: sort_key(one.name))


def beginning_with(typed: str, ready: Sequence[ConditionType]) -> list[ConditionType]:
    """The conditions whose names begin with what is typed. One of that very name comes first."""
    wanted = folded(typed.strip())
    found = (one for one in ready if folded(one.name).startswith(wanted))
    return sorted(found, key=lambda one: folded(one.name) != wanted)


def condition_tip(workspace: Workspace, ready: ConditionType) -> str:
    """What a ready condition does and how long it lasts, and then its description."""
    condition = ready.condition
    traits = words_for(workspace.system.effects, workspace.campaign).traits(condition)
    return f"{' · '.join([*traits, condition.time_left])}\n{ready.description}".strip()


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
