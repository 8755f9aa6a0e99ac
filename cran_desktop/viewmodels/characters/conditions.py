"""The timed conditions that a character is under."""

from dataclasses import dataclass

from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart


@dataclass(frozen=True)
class ConditionState:
    """One condition. `tip` lists its effects."""

    name: str
    tip: str
    time_left: str


class Conditions(SheetPart[S]):
    """The list of conditions."""

    def state(self) -> tuple[ConditionState, ...]:
        workspace = self.model.workspace
        words = words_for(workspace.system.effects, workspace.campaign)
        return tuple(
            ConditionState(one.name, "\n".join([one.name, *words.traits(one)]), one.time_left)
            for one in self.sheet.conditions
        )

    def end(self, name: str) -> None:
        self.model.remove_condition(name)
