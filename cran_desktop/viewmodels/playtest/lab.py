"""The Playtest screen's choices, and the study that they call for. It reads the campaign and never writes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis import what_if
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.what_if import Experiment, Group
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.interface.simulation_hooks import Matchup
from cran_desktop.runtime.workers import all_cores
from cran_desktop.viewmodels.playtest import studies
from cran_desktop.viewmodels.playtest.background import Background, Job
from cran_desktop.viewmodels.workspace import Workspace

Study = Literal["outcome", "sample", "what if", "side by side"]
FIGHT_COUNTS = (2_000, 10_000, 50_000)
VARIANT_SHARE = 5  # Each variant of an experiment gets one in so many of the fights.
NUMBER = "How many"
RULES = "The rules"
OTHER_FOES = "Other foes instead"


class Lab(QObject):
    """Each study keeps its last job until a choice or the campaign makes it stale."""

    changed = Signal()  # The choices, or the study shown.
    advanced = Signal()  # Only the job of the study shown.

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.background = Background(self, all_cores())
        self.background.advanced.connect(self._advance)
        self.study: Study = "outcome"
        self.fight_id = ""
        self.seed = 1
        self.fights = FIGHT_COUNTS[0]
        self.tactics: Tactics = "plain"
        self.subject = self.variable = self.matchup = self.against = ""
        self.sample_number = 0
        self.scene: Scene | None = None
        self.setup: SimulationSetup | None = None
        self._contests: list[Matchup[Any]] = []
        self._jobs: dict[Study, Job[Any]] = {}
        self._sampler: Simulator | None = None
        self._basis: object = None
        self._foes: list[Any] = []  # Kept up only while What if is shown.
        self._seen_live: list[str] = []

    @property
    def job(self) -> Job[Any] | None:
        return self._jobs.get(self.study)

    @property
    def fights_a_variant(self) -> int:
        return self.fights // VARIANT_SHARE

    def offered_fights(self) -> dict[str, str]:
        """Those under way come first."""
        live = {
            one.id: f"{one.name} (under way)" for one in self.workspace.headings(Fight, "running", "paused")
        }
        return live | {one.id: one.name for one in self.workspace.headings(Fight, "prepared")}

    def follow_the_table(self) -> None:
        """A fight that has been opened or has begun since the last look becomes the chosen one."""
        in_view = {self.workspace.fight_in_view} & self.offered_fights().keys()
        live = [*in_view, *(one.id for one in self.workspace.headings(Fight, "running"))]
        self.fight_id = next((one for one in live if one not in self._seen_live), self.fight_id)
        self._seen_live = live
        self.refresh()

    def choose(self, **choices: object) -> None:
        for name, value in choices.items():
            if getattr(self, name) != value:
                setattr(self, name, value)
                if name in _ONLY_CHANGES:
                    self._jobs.pop(_ONLY_CHANGES[name], None)
        self.refresh()

    def refresh(self) -> None:
        """Reads the campaign again, and starts what the study shown still lacks."""
        self.fight_id = _kept(self.fight_id, list(self.offered_fights()))
        scene = self.workspace.scene(self.fight_id) if self.fight_id else None
        campaign = self.workspace.campaign
        basis = (campaign, scene and (scene.fight, scene.sheets), self.tactics, self.seed, self.fights)
        if basis != self._basis:
            self._basis = basis
            self.scene = scene
            self._sampler = None
            self.setup = (
                SimulationSetup(scene, self.tactics, self.seed)
                if scene and len(scene.sides_standing()) > 1
                else None
            )
            self._contests = []
            self._jobs.clear()
        # No other study uses the campaign's foes, and there may be thousands to load.
        if self.study == "what if" and (foes := self._other_foes()) != self._foes:
            self._foes = foes
            self._jobs.pop(self.study, None)
        self._settle_choices()
        job = self.job
        if job is None or job.stopped:
            self._start(self._work())
        elif not job.running:
            self.background.stop()
        self.changed.emit()

    def _settle_choices(self) -> None:
        if self.study == "what if":
            self.subject = _kept(self.subject, list(self.subjects()))
            self.variable = _kept(self.variable, list(self.experiments()))
        elif self.study == "side by side":
            self.matchup = _kept(self.matchup, [one.title for one in self.matchups()])
            if matchup := self.chosen_contest():
                ids = [one.sheet.id for one in matchup.contenders]
                self.against = _kept(self.against, [_kept(matchup.usual, ids), *ids])

    def _start(self, work: Callable[[Job[Any]], None] | None) -> None:
        self.background.stop()
        if work:
            self._jobs[self.study] = self.background.start(work)

    def stop(self) -> None:
        self.background.stop()
        self.advanced.emit()

    def run_again(self) -> None:
        """With other dice."""
        self.choose(seed=self.seed + 1)

    def find_defeat(self) -> None:
        if self._sampler:
            self._start(partial(studies.find_defeat, self._sampler, self.sample_number + 1, self.fights))
            self.advanced.emit()

    def _advance(self) -> None:
        if self.job and isinstance(self.job.result, studies.Sample):
            self.sample_number = self.job.result.number
        self.advanced.emit()

    def _work(self) -> Callable[[Job[Any]], None] | None:
        bench = self.background.bench
        setup = self.setup
        if self.study == "side by side":
            matchup = self.chosen_contest()
            workspace = self.workspace
            if matchup is None:
                return None
            experiment = what_if.side_by_side(workspace.system, workspace.campaign, matchup, self.against)
            return self._conducting(experiment, what_if.CHALLENGERS)
        if setup is None:
            return None
        if self.study == "outcome":
            return partial(studies.count_outcomes, bench, setup, self.fights)
        if self.study == "sample":
            self._sampler = self._sampler or Simulator(setup, bench.pause)
            return partial(studies.play_sample, self._sampler, self.sample_number)
        return self._conducting(self.experiments()[self.variable][1](), setup.own_side)

    def _conducting(self, experiment: Experiment, side: str) -> Callable[[Job[Any]], None]:
        method = studies.Method(side, self.tactics, self.seed, self.fights_a_variant)
        return partial(studies.conduct, self.background.bench, experiment, method)

    def groups(self) -> dict[str, Group]:
        """By the id of each one's first member. Enemies come first, as what a GM can change."""
        setup = self.setup
        found = (
            sorted(what_if.groups(setup.scene), key=lambda one: one.side == setup.own_side) if setup else []
        )
        return {one.members[0]: one for one in found}

    def countable(self) -> dict[str, Group]:
        """The enemies of whom there could be more or fewer."""
        setup = self.setup
        return {
            key: one
            for key, one in self.groups().items()
            if setup and one.side != setup.own_side and setup.scene.sheets[key].role == "copy"
        }

    def subjects(self) -> dict[str, str]:
        if self.setup is None:
            return {}
        named = {key: one.name for key, one in self.groups().items()}
        return {**named, RULES: RULES, **({OTHER_FOES: OTHER_FOES} if self._foes else {})}

    def _other_foes(self) -> list[Any]:
        return [foe for foe in self.workspace.sheets("foe") if not (foe.is_object or foe.retired)]

    def experiments(self) -> dict[str, tuple[str, Callable[[], Experiment]]]:
        """What can be varied about the chosen subject: by key, its label and how to set it up."""
        if self.setup is None:
            return {}
        scene = self.setup.scene
        side = self.setup.own_side
        hooks = scene.system.simulation
        settings = scene.campaign.settings
        if self.subject == RULES:
            return {
                key: (settings[key].label, partial(what_if.house_rule, scene, key))
                for key in hooks.fight_rules
            }
        if self.subject == OTHER_FOES:
            return {
                foe.id: (foe.name, partial(what_if.how_many_instead, scene, side, foe)) for foe in self._foes
            }
        group = self.groups()[self.subject]
        sheet = scene.sheets[self.subject]
        found: dict[str, tuple[str, Callable[[], Experiment]]] = {}
        if sheet.role == "copy":
            found[NUMBER] = NUMBER, partial(what_if.how_many, scene, group, group.side == side)
        for variable in hooks.variables(scene.campaign, sheet):
            if len(variable.values) > 1:
                found[variable.label] = variable.label, partial(what_if.vary, scene, group, variable)
        return found

    def matchups(self) -> list[Matchup[Any]]:
        if not self._contests:
            every = self.workspace.system.simulation.matchups(self.workspace.campaign)
            self._contests = [one for one in every if len(one.contenders) > 1]
        return self._contests

    def chosen_contest(self) -> Matchup[Any] | None:
        return next((one for one in self.matchups() if one.title == self.matchup), None)


# The choices that leave the other studies as they are.
_ONLY_CHANGES: dict[str, Study] = {
    "subject": "what if",
    "variable": "what if",
    "matchup": "side by side",
    "against": "side by side",
    "sample_number": "sample",
}


def _kept(chosen: str, offered: list[str]) -> str:
    return chosen if chosen in offered else next(iter(offered), "")
