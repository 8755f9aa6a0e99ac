"""The Playtest screen's choices, and the job that they call for. Only applying a way of tuning changes the campaign."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis.levers import Levers
from cran_desktop.rules.analysis.sample import Sample
from cran_desktop.rules.analysis.simulator import SimulationSetup, is_decided
from cran_desktop.rules.analysis.tactics import TACTICS, Tactics
from cran_desktop.rules.analysis.tuning import DIFFICULTIES
from cran_desktop.rules.analysis.what_if import CHALLENGERS, Experiment
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.runtime.workers import all_cores
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.playtest import studies
from cran_desktop.viewmodels.playtest.background import Job, JobRunner, Work
from cran_desktop.viewmodels.playtest.foe_loader import FoeLoader
from cran_desktop.viewmodels.playtest.forecasting import Forecaster
from cran_desktop.viewmodels.playtest.playback import Playback
from cran_desktop.viewmodels.playtest.side_by_side import SideBySideChoices
from cran_desktop.viewmodels.playtest.studies import TUNING
from cran_desktop.viewmodels.playtest.what_if import NUMBER, WhatIfChoices
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

Study = Literal["outcome", "sample", "tune", "what if", "side by side"]
FIGHT_COUNTS = (2_000, 10_000, 50_000)
VARIANT_SHARE = 5  # Each variant of an experiment gets one in so many of the fights.


@dataclass(frozen=True, kw_only=True)
class Choices:
    """All that the GM has chosen on the screen. A study is one of its tabs."""

    study: Study = "outcome"
    fight_id: str = ""
    tactics: Tactics | Literal["both"] = "both"
    fights: int
    seed: int = 1
    sample_number: int = 0
    target: int = DIFFICULTIES["hard"]  # The chance to tune for, in percent.
    version: str = ""  # The name of the way or variant whose details are on show.
    subject: str = ""  # Of What if, as is the variable.
    variable: str = ""
    comparison: str = ""  # Of Side by side, as are the rival and how far apart they start.
    rival: str = ""
    apart: str = ""


@dataclass(frozen=True)
class NothingToSimulate:
    """What stands in place of a study that cannot be run, with a button to where that is put right."""

    title: str
    advice: str
    go_label: str
    link: ScreenLink


class PlaytestModel(QObject):
    """The GM's `choices`, and a job for each study. A job is kept until a choice or the campaign makes it stale."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.choices = Choices(fights=FIGHT_COUNTS[0])
        self.scene: Scene | None = None
        self.setup: SimulationSetup | None = None  # None unless the scene has two sides standing.
        self.what_if = WhatIfChoices()
        self.side_by_side = SideBySideChoices(workspace)
        self.playback = Playback(self)
        self.runner = JobRunner(self, all_cores())
        self.runner.advanced.connect(self._advance)
        self._foes = FoeLoader(workspace, self)
        self._foes.loaded.connect(self._list_late_foes)
        self._jobs: dict[Study, Job[Any]] = {}
        self._shared_inputs: object = None  # What every job was started with.
        self._own_inputs: dict[Study, object] = {}  # What each was started with besides.
        # All three as they were before the last change, so that undoing a way shows the others at once.
        self._earlier: tuple[object, dict[Study, object], dict[Study, Job[Any]]] = (None, {}, {})
        self._fights_seen_in_play: list[str] = []

    @property
    def job(self) -> Job[Any] | None:
        """The job of the study on show, or None if there is nothing to simulate."""
        return self._jobs.get(self.choices.study)

    @property
    def tactics(self) -> tuple[Tactics, ...]:
        """Those that are simulated. A sample fight has the last of them."""
        return TACTICS if self.choices.tactics == "both" else (self.choices.tactics,)

    @property
    def fights_a_variant(self) -> int:
        return self.choices.fights // VARIANT_SHARE

    def is_showing(self, study: Study) -> bool:
        """Whether this is the study on show, and has something to simulate."""
        return self.choices.study == study and self.job is not None

    def offers(self, study: Study) -> bool:
        """Whether the rule system has any use for a study."""
        return study != "side by side" or bool(
            self.workspace.system.simulation.matchups(self.workspace.campaign)
        )

    def offered_fights(self) -> Selection:
        """The fights that can be simulated, with those under way first."""
        headings = partial(self.workspace.headings, Fight)
        under_way = [(one.id, f"{one.name} (under way)") for one in headings("running", "paused")]
        prepared = [(one.id, one.name) for one in headings("prepared")]
        return Selection.of([*under_way, *prepared], self.choices.fight_id)

    def nothing_to_simulate(self) -> NothingToSimulate:
        """Why the study on show has no job."""
        if self.choices.study == "side by side":
            advice = "Give the campaign two weapons or more."
            return NothingToSimulate(
                "Nothing to compare yet", advice, "Open the campaign", ScreenLink("campaign", "rules/")
            )
        if self.setup and self.choices.study == "tune":
            title = "Only a prepared fight can be tuned"
            advice = "This one is under way. What if shows what more or fewer foes would do to it."
        elif self.setup:
            title = "Nothing to change here"
            advice = "Add a foe to the fight, and see how many of it make an even one."
        elif self.scene:
            title = "This fight has no two sides standing"
            advice = "Add someone to fight, or choose another fight."
        else:
            title = "No fight to simulate"
            advice = "Prepare a fight, and see here how it is likely to go."
        return NothingToSimulate(
            title, advice, "Go to the fight screen", ScreenLink("fight", self.choices.fight_id)
        )

    def go_and_fix(self) -> None:
        """Goes to the screen where the study on show can be given something to simulate."""
        self.workspace.revealed.emit(self.nothing_to_simulate().link)

    def choose(self, **choices: Any) -> None:
        """Changes fields of the Choices, reads the campaign again, and starts what the study on show lacks."""
        self.choices = replace(self.choices, **choices)
        self._read_fight()
        study = self.choices.study
        inputs = self._settle_study()
        if inputs != self._own_inputs.get(study):
            self._own_inputs[study] = inputs
            self._jobs.pop(study, None)
        if self.job is None or (self.job.stopped and not self.job.stay_stopped):
            self._start(self._work())
        elif not self.job.running:
            self.runner.stop()  # That of the study that was on show before.
        self._advance()

    def follow_the_table(self) -> None:
        """Reads the campaign again. A fight that has been opened or has begun since the last look is chosen."""
        in_play = [key for key, _ in self.offered_fights().options if key == self.workspace.fight_in_view]
        in_play += [one.id for one in self.workspace.headings(Fight, "running")]
        new = [one for one in in_play if one not in self._fights_seen_in_play]
        self._fights_seen_in_play = in_play
        self.choose(fight_id=new[0] if new else self.choices.fight_id)

    def reveal(self, subject: str) -> None:
        """Turns to the outcome or the tuning of the fight in a link."""
        study = "tune" if subject.startswith(TUNING) else "outcome"
        self.choose(fight_id=subject.removeprefix(TUNING), study=study)

    def apply_way(self, words: str) -> str:
        """Changes the fight in the way that has these words, and says what was done.

        It turns to the outcome, which goes on from the fights that the way has had.
        """
        tuning: studies.TuningResult | None = self._jobs["tune"].result
        way = next((one for one in tuning.ways if one.words == words), None) if tuning else None
        if way is None:
            raise Refusal("The ways are being worked out again. Choose one when they show.")
        fight = way.scene.fight
        self.stop()
        name = message("undo.fight.tune", "tuning {fight}", fight=fight.name)
        with self.workspace.step(name, ScreenLink("playtest", TUNING + fight.id)) as step:
            self.workspace.put_scene(step, way.scene)
            self.choices = replace(self.choices, study="outcome")
        self.choose()
        forecaster = self._forecaster(way.forecast.side)
        self._start(
            partial(studies.count_outcomes, forecaster, way.scene, self.choices.fights, known=way.forecast)
        )
        return f"Applied: {way.words}. Undo takes it back."

    def find_even_number(self, group_key: str) -> None:
        """Turns to What if, to find how many of a group make an even fight."""
        self.choose(study="what if", subject=group_key, variable=NUMBER)

    def find_defeat(self) -> None:
        """Turns the sample to the next fight that the party does not win."""
        if self.setup:
            self._start(
                partial(
                    studies.find_defeat,
                    self.runner.simulation,
                    self.setup,
                    self.choices.sample_number + 1,
                    self.choices.fights,
                )
            )
            self.changed.emit()

    def stop(self) -> None:
        if self.job and self.job.running:
            self.job.stay_stopped = True
        self.runner.stop()
        self.changed.emit()

    def stop_or_run_again(self) -> None:
        """Stops the job if it is running, and otherwise runs it with other dice."""
        if self.job and self.job.running:
            self.stop()
        else:
            self.choose(seed=self.choices.seed + 1)

    def shut_down(self) -> None:
        """Ends all work, for while the screen is hidden. The next choice takes it up again."""
        self.playback.pause()
        self.runner.shut_down()
        self._foes.stop()

    def _read_fight(self) -> None:
        """Drops every job if the fight, the campaign or the way to simulate has changed."""
        sample_number = min(self.choices.sample_number, self.choices.fights - 1)
        self.choices = replace(
            self.choices, fight_id=self.offered_fights().chosen, sample_number=sample_number
        )
        choices = self.choices
        scene = self.workspace.scene(choices.fight_id) if choices.fight_id else None
        fight = (scene.fight, scene.sheets, scene.map) if scene else None
        inputs = (self.workspace.campaign, fight, choices.tactics, choices.seed, choices.fights)
        if inputs == self._shared_inputs:
            return
        self.runner.stop()
        restored = self._earlier if inputs == self._earlier[0] else (inputs, {}, {})
        self._earlier = (self._shared_inputs, self._own_inputs, self._jobs)
        self._shared_inputs, self._own_inputs, self._jobs = restored
        self.scene = scene
        self.setup = None
        if scene and not is_decided(scene):
            self.setup = SimulationSetup(scene, self.tactics[-1], choices.seed)
            self.playback.wait_at(scene)

    def _settle_study(self) -> object:
        """Lists the choices of the study on show, and returns what only its own job depends on."""
        choices = self.choices
        if choices.study == "what if" and self.setup:
            self.what_if.settle(self.setup, self._foes.foes(), choices.subject, choices.variable)
            self.choices = replace(
                choices, subject=self.what_if.subject.chosen, variable=self.what_if.variable.chosen
            )
            return self.what_if.inputs
        if choices.study == "side by side":
            self.side_by_side.settle(choices.comparison, choices.rival, choices.apart)
            self.choices = replace(
                choices, comparison=self.side_by_side.comparison.chosen, rival=self.side_by_side.rival.chosen
            )
            return self.side_by_side.inputs
        if choices.study == "tune":
            return choices.target
        return choices.sample_number if choices.study == "sample" else None

    def _list_late_foes(self) -> None:
        self._settle_study()
        self.changed.emit()

    def _start(self, work: Work[Any] | None) -> None:
        self.runner.stop()
        if work:
            self._jobs[self.choices.study] = self.runner.start(work)

    def _advance(self) -> None:
        if self.job and isinstance(sample := self.job.result, Sample):
            # The search for a defeat ends at a number of its own.
            self.choices = replace(self.choices, sample_number=sample.number)
            self._own_inputs["sample"] = sample.number
            self.playback.show(sample)
        self.changed.emit()

    def _work(self) -> Work[Any] | None:
        """What the study on show calls for, or None if there is nothing to simulate."""
        choices = self.choices
        if choices.study == "side by side":
            return self._work_of(self.side_by_side.experiment(), CHALLENGERS)
        if self.setup is None:
            return None
        if choices.study == "what if":
            return self._work_of(self.what_if.experiment(), self.setup.own_side)
        if choices.study == "sample":
            return partial(studies.play_sample, self.runner.simulation, self.setup, choices.sample_number)
        forecaster = self._forecaster(self.setup.own_side)
        scene = self.setup.scene
        if choices.study == "outcome":
            return partial(studies.count_outcomes, forecaster, scene, choices.fights)
        if scene.fight.status != "prepared":
            return None
        bestiary = [foe for foe in self._foes.foes() if not (foe.is_object or foe.retired)]
        levers = Levers(scene, self.setup.own_side, new_id, bestiary)
        return partial(studies.tune, forecaster, levers, choices.target / 100)

    def _forecaster(self, side: str) -> Forecaster:
        return Forecaster(self.runner.simulation, side, self.tactics, self.choices.seed)

    def _work_of(self, experiment: Experiment | None, side: str) -> Work[Any] | None:
        if experiment is None:
            return None
        return partial(studies.run_experiment, self._forecaster(side), experiment, self.fights_a_variant)
