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
    """A row of foes, shaped like an entry so that the one reader serves. It is never stored."""

    noun = "foe"
    plural = "Foes"

    kind: str = "foes"
    threat: Annotated[str, FieldSpec("Threat")] = ""

    def as_sheet(self, system: RuleSystem[Any]) -> Sheet:
        sheet: Sheet = system.from_quick(self, self.id)
        return replace(sheet, threat=self.threat, description=self.description)


@cache
def foe_row_type(system: RuleSystem[Any]) -> type[Entry]:
    """A FoeRow with the fields of a system's quick foe."""
    row: type[Entry] = type("QuickFoeRow", (FoeRow, system.quick_foe), {})
    return dataclass(frozen=True, kw_only=True)(row)
