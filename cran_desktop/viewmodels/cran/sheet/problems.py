"""What about a sheet is not yet legal."""

from dataclasses import dataclass

from cran_desktop.rules.cran.character import creation, legality, points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.viewmodels.characters.part import SheetPart

MOST_SHOWN = 4


@dataclass(frozen=True)
class ProblemsState:
    """The first few `faults` and `notes`. The `tip` has them all."""

    title: str
    faults: tuple[str, ...]
    notes: tuple[str, ...]
    tip: str


class Problems(SheetPart[Character]):
    """The list of problems. During creation it also has warnings, or else the next thing to do."""

    def state(self) -> ProblemsState | None:
        """The list, or None for a finished sheet that is legal."""
        creating = creation.being_created(self.sheet)
        found = [one for one in legality.problems(self.campaign, self.sheet) if creating or not one.warning]
        if not found and not creating:
            return None
        found.sort(key=lambda one: one.warning)
        shown = found[:MOST_SHOWN]
        faults = [f"✕ {one.text}" for one in shown if not one.warning]
        notes = [f"Note: {one.text}" for one in shown if one.warning]
        if len(found) > len(shown):
            notes.append(f"And {len(found) - len(shown)} more: point here to see all.")
        elif not found:
            notes.append(self._next_step())
        title = "Not yet legal" if faults else "Being created"
        return ProblemsState(title, tuple(faults), tuple(notes), "\n".join(one.text for one in found))

    def _next_step(self) -> str:
        if left := points.chp(self.campaign, self.sheet).left:
            return f"Legal so far. Spend {left} more chp on attributes or abilities, or lose them."
        if not self.sheet.skills:
            return "Legal so far. Next, buy skills with the exp."
        if not self.sheet.items:
            return "Legal so far. Next, add some gear."
        return "Legal, and ready to be finished."
