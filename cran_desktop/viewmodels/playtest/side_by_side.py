"""The choices of the Side by side tab: what to compare, and against which of them."""

from typing import Any

from cran_desktop.rules.analysis import what_if
from cran_desktop.rules.analysis.what_if import Experiment
from cran_desktop.rules.interface.simulation_hooks import Matchup
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

_UNPLACED = "none"
_APART = (2, 10, 30, 60)  # In metres.
_USUAL_APART = "10"


class SideBySideChoices:
    """The comparisons that a campaign allows, the chosen one, and the rival that all are measured against."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._matchup: Matchup[Any] | None = None
        self.comparison = Selection()
        self.rival = Selection()
        self.apart = Selection()

    def settle(self, comparison: str, rival: str, apart: str) -> None:
        """Lists what can be compared. The usual rival stands in for one that is not on offer."""
        starts = [(str(one), f"{one} m apart") for one in _APART if self._workspace.campaign.info.uses_ground]
        self.apart = Selection.of([(_UNPLACED, "with no positions"), *starts], apart or _USUAL_APART)
        every = self._workspace.system.simulation.matchups(self._workspace.campaign)
        matchups = {one.title: one for one in every if len(one.entries) > 1}
        self.comparison = Selection.of(((title, title) for title in matchups), comparison)
        self._matchup = matchups.get(self.comparison.chosen)
        self.rival = Selection()
        if self._matchup:
            names = {entry.id: entry.name for entry in self._matchup.entries}
            self.rival = Selection.of(names.items(), rival if rival in names else self._matchup.usual)

    @property
    def inputs(self) -> object:
        """All that the chosen experiment depends on, besides the campaign."""
        return (self.comparison.chosen, self.rival.chosen, self.apart.chosen)

    @property
    def is_on_ground(self) -> bool:
        return self.apart.chosen != _UNPLACED

    @property
    def method(self) -> str:
        """What the fighters of the chosen comparison have in common."""
        return self._matchup.method if self._matchup else ""

    def experiment(self) -> Experiment | None:
        if self._matchup is None:
            return None
        apart = float(self.apart.chosen) if self.is_on_ground else None
        return what_if.side_by_side(
            self._workspace.system, self._workspace.campaign, self._matchup, self.rival.chosen, apart
        )
