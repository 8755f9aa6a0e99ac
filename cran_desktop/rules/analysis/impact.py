"""What a change to the campaign does to one sheet."""

from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

ABSENT = "none"


@dataclass(frozen=True)
class Impact:
    """What a change to the campaign does to one sheet.

    `changes` are like "Move 6 → 5". `faults` is all that is illegal, once the change has added to it.
    """

    changes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    was_illegal: bool = False
    legal_again: bool = False

    @property
    def has_effect(self) -> bool:
        return bool(self.changes or self.faults or self.legal_again)

    def __str__(self) -> str:
        parts = list(self.changes)
        if self.faults:
            verdict = "Still illegal" if self.was_illegal else "Now illegal"
            parts.insert(0, f"{verdict}: {' '.join(self.faults)}")
        elif self.legal_again:
            parts.insert(0, "Legal again")
        return " · ".join(parts)


def impact(system: RuleSystem[Any], before: Campaign, after: Campaign, sheet: Sheet) -> Impact:
    """Compares a sheet's numbers and problems in two versions of the campaign."""
    old = system.all_numbers(before, sheet)
    new = system.all_numbers(after, sheet)
    changes = [
        f"{name} {old.get(name, ABSENT)} → {new.get(name, ABSENT)}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]

    old_problems = system.problems(before, sheet)
    problems = system.problems(after, sheet)
    changes += [one.text for one in problems if one.warning and one not in old_problems]
    old_faults = [one.text for one in old_problems if not one.warning]
    faults = [one.text for one in problems if not one.warning]
    return Impact(
        tuple(changes),
        tuple(faults) if set(faults) - set(old_faults) else (),
        was_illegal=bool(old_faults),
        legal_again=bool(old_faults and not faults),
    )
