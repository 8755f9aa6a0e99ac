"""Foes in a spreadsheet: a row is a quick foe, the few numbers that a fight needs."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class FoeRow(Entry):
    """Shaped like an entry so that the one reader serves. It is never stored."""

    noun = "foe"
    plural = "Foes"

    kind: str = "foes"
    threat: Annotated[str, FieldSpec("Threat")] = ""

    def as_sheet(self, system: RuleSystem[Any]) -> Sheet:
        sheet: Sheet = system.from_quick(self, self.id)
        return replace(sheet, threat=self.threat, description=self.description)


@cache
def importable(system: RuleSystem[Any]) -> tuple[type[Entry], ...]:
    """Every list that a spreadsheet can fill."""
    row: type[Entry] = dataclass(frozen=True, kw_only=True)(
        type("QuickFoeRow", (FoeRow, system.quick_foe), {})
    )
    return *system.entry_types, row
