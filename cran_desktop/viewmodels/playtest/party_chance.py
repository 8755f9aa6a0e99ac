"""The party's chance in a fight that is being prepared."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis import assumptions
from cran_desktop.rules.analysis.forecast import ESTIMATE_FIGHTS, Forecast
from cran_desktop.rules.analysis.simulator import SimulationSetup, is_decided
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import counted
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest.background import Job, JobRunner
from cran_desktop.viewmodels.playtest.chances import (
    ChanceParts,
    chance_parts,
    death_in_words,
    draws_in_words,
    verdict_on,
    wins_in_words,
)
from cran_desktop.viewmodels.playtest.forecasting import Forecaster
from cran_desktop.viewmodels.playtest.studies import TUNING, count_outcomes
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class PartyChanceState:
    """The estimate so far, or why there is none. The `verdict` is its words and its tone."""

    text: str
    can_playtest: bool = True
    verdict: tuple[str, str] | None = None
    chances: ChanceParts = ()
    details: str = ""
    basis: str = ""


class PartyChanceModel(QObject):
    """Estimates the chance in the background, and only while someone is watching."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._runner = JobRunner(self, processes=1)
        self._runner.advanced.connect(self.changed)
        self._setup: SimulationSetup | None = None
        self._job: Job[Forecast] | None = None
        self._left_out: list[str] = []
        self._not_simulated = ""
        self._inputs: object = None
        self._fight_id = ""
        self._is_watched = False

    def state(self) -> PartyChanceState:
        if self._setup is None:
            return PartyChanceState("Add two sides to see the party's chance.", can_playtest=False)
        job = self._job or Job[Forecast]()
        forecast = job.result
        if forecast is None:
            return PartyChanceState(job.problem or "Working out the chances…")
        details = [death_in_words(forecast), draws_in_words(forecast)]
        if self._left_out:
            details.append(
                f"{counted(len(self._left_out), 'ability or spell', 'abilities or spells')} left out"
            )
        return PartyChanceState(
            wins_in_words(forecast) + ("…" if job.running else ""),
            verdict=verdict_on(forecast),
            chances=chance_parts(self._setup, forecast),
            details=" · ".join(filter(None, details)),
            basis=f"From {forecast.fights:,} fights each: {forecast.wins.in_full}.\n"
            f"Not simulated: {self._not_simulated}",
        )

    def follow(self, scene: Scene | None) -> None:
        """Turns to a fight as it now is. Typing its name or notes starts nothing."""
        self._fight_id = scene.fight.id if scene else ""
        inputs = None
        if scene:
            combatants = [one.but(unseen=False) for one in scene.fight.combatants]
            inputs = (scene.campaign, combatants, scene.sheets, scene.on_ground and scene.terrain)
        if inputs != self._inputs:
            self._inputs = inputs
            self._runner.stop()
            self._job = None
            self._setup = SimulationSetup(scene) if scene and not is_decided(scene) else None
            self._left_out = assumptions.left_out(scene) if scene else []
            self._not_simulated = assumptions.not_simulated(scene)
            self._estimate()

    def set_watched(self, is_watched: bool) -> None:
        self._is_watched = is_watched
        if is_watched:
            self._estimate()
        else:
            self._runner.shut_down()

    def open_playtest(self) -> None:
        self._workspace.revealed.emit(ScreenLink("playtest", self._fight_id))

    def open_tuning(self) -> None:
        self._workspace.revealed.emit(ScreenLink("playtest", TUNING + self._fight_id))

    def _estimate(self) -> None:
        if self._setup and self._is_watched and (self._job is None or self._job.stopped):
            forecaster = Forecaster(self._runner.simulation, self._setup.own_side)
            self._job = self._runner.start(
                partial(count_outcomes, forecaster, self._setup.scene, ESTIMATE_FIGHTS)
            )
        self.changed.emit()
