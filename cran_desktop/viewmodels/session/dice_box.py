"""The dice box: any dice at all, rolled into the journal."""

from dataclasses import dataclass

from cran_desktop.rules.core.dice import Throw
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.shared.recent_results import RecentResults
from cran_desktop.viewmodels.workspace import Workspace

MOST_FACES_SHOWN = 20


@dataclass(frozen=True)
class DiceBoxState:
    """The last roll, or the `problem` with the last try. With neither, all is empty."""

    problem: str = ""
    total: str = ""
    faces: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # What follows the faces, such as "+1".
    spoken: str = ""


class DiceBoxModel:
    """Rolls what is typed. A roll that is undone goes from the box as it does from the journal."""

    def __init__(self, workspace: Workspace) -> None:
        self._evening = Evening(workspace)
        self._throws = RecentResults[Throw](workspace)
        self._problem = ""

    def roll(self, expression: str, secret: bool) -> None:
        """Rolls the dice as one step. What is wrong with an expression shows in the state."""
        try:
            thrown = self._evening.throw(expression, secret)
        except Refusal as refusal:
            self._throws.clear()
            self._problem = str(refusal)
        else:
            self._throws.clear()
            self._throws.add(thrown)
            self._problem = ""

    def state(self) -> DiceBoxState:
        thrown = self._throws.latest()
        if thrown is None:
            return DiceBoxState(problem=self._problem, spoken=self._problem)
        remarks = []
        if len(thrown.faces) > MOST_FACES_SHOWN:
            remarks.append("… the journal has the rest")
        if thrown.constant:
            remarks.append(signed(thrown.constant))
        return DiceBoxState(
            total=plain(thrown.total),
            faces=tuple(plain(face) for face in thrown.faces[:MOST_FACES_SHOWN]),
            remarks=tuple(remarks),
            spoken=f"{thrown.total}: {thrown}",
        )
