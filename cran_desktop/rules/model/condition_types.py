"""The campaign's list of conditions, from which those on sheets are copied."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.effects import STATE_KINDS, Condition, ConditionTraits, Unit
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry

_NAMED_IN_A_CIRCLE = 8


@dataclass(frozen=True, kw_only=True)
class ConditionType(ConditionTraits, Entry):
    """A ready condition, such as Burning. A sheet gets a copy, which later changes to the list leave alone."""

    noun = "condition"
    plural = "Conditions"

    kind: Literal["condition"] = "condition"
    duration: Annotated[
        int, FieldSpec("Usual duration", "0 for one that lasts until something ends it.", 0, 100_000)
    ] = 0
    duration_unit: Unit = "turns"
    brings: Annotated[
        tuple[str, ...], FieldSpec("Brings", "What else begins when it does.", refers=STATE_KINDS)
    ] = ()
    ends: Annotated[tuple[str, ...], FieldSpec("Ends", "What ends when it begins.", refers=STATE_KINDS)] = ()
    is_hold: Annotated[
        bool, FieldSpec("A hold", "Whoever causes it hand to hand cannot move either, and may let go.")
    ] = False

    @property
    def condition(self) -> Condition:
        """The condition as it begins, with its usual time."""
        traits = {field.name: getattr(self, field.name) for field in fields(ConditionTraits)}
        return Condition(name=self.name, source=self.id, **traits).timed(self.duration, self.duration_unit)


def check_no_circle(entries: Iterable[Entry]) -> None:
    """Raises Refusal, naming them, if some conditions bring each other without end."""
    types = {one.id: one for one in entries if isinstance(one, ConditionType)}
    try:
        TopologicalSorter({one.id: one.brings for one in types.values()}).prepare()
    except CycleError as circle:
        first, *others = (types[one].name for one in reversed(circle.args[1]))
        if len(others) > _NAMED_IN_A_CIRCLE:
            others = [*others[: _NAMED_IN_A_CIRCLE - 1], "others", first]
        chain = ", which brings ".join(others)
        raise Refusal(f"Conditions cannot cause each other without end: {first} brings {chain}.") from None
