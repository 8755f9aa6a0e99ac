"""What a rest would do, for any system."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from cran_desktop.rules.interface.health import DamageTotal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

MAX_DAYS = 36_500


@dataclass(frozen=True)
class Recovery:
    """Each damage total before and after a rest, and the conditions that would run out during it."""

    totals: tuple[tuple[DamageTotal, DamageTotal], ...]
    ending: tuple[str, ...]


def recovery(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet, days: int, care: bool) -> Recovery:
    """What so many days of rest would do for one sheet."""
    [rested] = system.rest(campaign, sheet, days, care).fighters
    after = {total.place: total for total in system.damage_totals(campaign, rested.sheet)}
    totals = []
    for before in system.damage_totals(campaign, sheet):
        if before.damage or before.state:
            healed = DamageTotal(before.place, 0, before.limit)
            totals.append((before, after.get(before.place, healed)))

    lasting = {condition.name for condition in rested.sheet.conditions}
    ending = tuple(condition.name for condition in sheet.conditions if condition.name not in lasting)
    return Recovery(tuple(totals), ending)


def days_to_heal(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet, care: bool) -> int:
    """The shortest rest that heals all that will ever heal."""

    def left_after(days: int) -> list[tuple[int, str]]:
        totals = recovery(system, campaign, sheet, days, care).totals
        return [(after.damage, after.state) for _, after in totals]

    best = left_after(MAX_DAYS)
    return bisect_left(range(MAX_DAYS), True, key=lambda days: left_after(days) == best)
