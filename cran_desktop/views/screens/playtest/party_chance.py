"""The party's chance in a fight that is being prepared."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest.background import Background, Job
from cran_desktop.viewmodels.playtest.studies import count_outcomes
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Badge, ElidedLabel, OddsBar, button, column, row, set_tip
from cran_desktop.views.screens.playtest.chances import chance_parts

FIGHTS = 1000


class PartyChance(QWidget):
    """Estimates in the background, and only while it can be seen."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._background = Background(self, processes=1)
        self._background.advanced.connect(self._show)
        self._setup: SimulationSetup | None = None
        self._job: Job[Tally] | None = None
        self._basis: object = None
        self._fight = ""
        self.text = ElidedLabel(role="strong")
        self.verdict = Badge()
        self.bar = OddsBar("Chance to win")
        hooks = workspace.system.simulation
        set_tip(self.verdict, f"{hooks.tactics_descriptions['plain']}\nNot simulated: {hooks.not_simulated}")
        self._more = button(
            "Playtest", lambda: workspace.revealed.emit(ScreenLink("playtest", self._fight)),
            small=True, name="Playtest this fight", tip="Rounds, risks and what-ifs for this fight.",
        )  # fmt: skip
        self.setLayout(column(row((self.text, 1), self.verdict, self._more), self.bar, spacing=6))
        self._show()

    def show_scene(self, scene: Scene | None) -> None:
        """Typing the fight's name or notes starts nothing."""
        basis = scene and (scene.campaign, scene.fight.combatants, scene.sheets)
        self._fight = scene.fight.id if scene else ""
        if basis != self._basis:
            self._basis = basis
            self._job = None
            self._setup = SimulationSetup(scene) if scene and len(scene.sides_standing()) > 1 else None
            self._background.stop()
            self._estimate()

    def _estimate(self) -> None:
        if self._setup and self.isVisible() and (self._job is None or self._job.stopped):
            self._job = self._background.start(
                partial(count_outcomes, self._background.bench, self._setup, FIGHTS)
            )
        self._show()

    def _show(self) -> None:
        setup = self._setup
        job = self._job
        tally = job.result if job else None
        self.verdict.setVisible(tally is not None)
        self._more.setVisible(setup is not None)
        self.bar.set_parts(chance_parts(setup, tally) if setup and tally else [])
        if setup is None:
            self.text.setText("Add two sides to see the party's chance.")
        elif tally is None:
            self.text.setText(job.problem if job and job.problem else "Working out the chances…")
        else:
            self.text.setText(f"{setup.own_side} wins {tally.chance(setup.own_side)} with plain tactics")
            self.verdict.set(*tally.verdict(setup.own_side))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._estimate()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._background.rest()
