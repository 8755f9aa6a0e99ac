"""What about a sheet is not yet legal, or worth a second look."""

from dataclasses import dataclass

from cran_desktop.rules.model.sheet import Problem, S
from cran_desktop.viewmodels.characters.part import SheetPart

MOST_SHOWN = 4


@dataclass(frozen=True)
class ProblemsState:
    """The first few `faults` and `notes`. The `tip` has them all."""

    title: str
    faults: tuple[str, ...]
    notes: tuple[str, ...]
    tip: str


class Problems(SheetPart[S]):
    """The list of problems. What is only unusual is listed during creation, and a system's cautions always."""

    @property
    def _is_creating(self) -> bool:
        return self.sheet.role == "party" and not self.sheet.finished

    def found(self) -> list[Problem]:
        """What is illegal, then the cautions, then what is unusual."""
        system = self.model.workspace.system
        problems = [one for one in system.problems(self.campaign, self.sheet) if not one.is_caution]
        cautions = []
        if system.making and self.sheet.role == "party":
            cautions = system.making.cautions(self.campaign, self.sheet)
        return [
            *(one for one in problems if not one.warning),
            *(Problem(text, warning=True) for text in cautions),
            *(one for one in problems if one.warning and self._is_creating),
        ]

    def state(self) -> ProblemsState | None:
        """The list, or None when there is nothing to say."""
        found = self.found()
        if not found:
            return None
        shown = found[:MOST_SHOWN]
        faults = [f"✕ {one.text}" for one in shown if not one.warning]
        notes = [f"⚠ {one.text}" for one in shown if one.warning]
        if len(found) > len(shown):
            notes.append(f"And {len(found) - len(shown)} more: point here to see all.")
        title = "Before you finish" if self._is_creating else "Worth a look"
        tip = "\n".join(one.text for one in found)
        return ProblemsState("Not yet legal" if faults else title, tuple(faults), tuple(notes), tip)
