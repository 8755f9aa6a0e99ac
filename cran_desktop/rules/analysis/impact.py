"""What a change to the campaign does to one sheet."""

from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

ABSENT = "none"


@dataclass(frozen=True)
class Impact:
    """`changes` are like "Move 6 → 5". `faults` is all that is illegal, once the change has added to it."""

    changes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    was_illegal: bool = False
    legal_again: bool = False

    @property
    def has_effect(self) -> bool:
        return bool(self.changes or self.faults or self.legal_again)

    def __str__(self) -> str:
        told = list(self.changes)
        if self.faults:
            told.insert(0, f"{'Still' if self.was_illegal else 'Now'} illegal: {' '.join(self.faults)}")
        elif self.legal_again:
            told.insert(0, "Legal again")
        return " · ".join(told)


def impact(system: RuleSystem[Any], before: Campaign, after: Campaign, sheet: Sheet) -> Impact:
    old, new = (system.all_numbers(campaign, sheet) for campaign in (before, after))
    was, now = (system.problems(campaign, sheet) for campaign in (before, after))
    changes = [
        f"{name} {old.get(name, ABSENT)} → {new.get(name, ABSENT)}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    changes += [problem.text for problem in now if problem.warning and problem not in was]
    old_faults, faults = ([one.text for one in problems if not one.warning] for problems in (was, now))
    return Impact(
        tuple(changes),
        tuple(faults) if set(faults) - set(old_faults) else (),
        was_illegal=bool(old_faults),
        legal_again=bool(old_faults and not faults),
    )
