"""Watching a sample fight: which step is on show, and what the ground looks like at that moment."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, QVariantAnimation, Signal

from cran_desktop.rules.analysis.sample import Sample, SampleStep
from cran_desktop.rules.combat import carriers
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.building import gm_state
from cran_desktop.viewmodels.ground.overlays import Lines, Overlay, Patch, Route, TokenTag, Tone
from cran_desktop.viewmodels.ground.state import GroundState
from cran_desktop.viewmodels.ground.tool import Tool

WALK_MS = 400
STEP_MS = 900  # From one step to the next while playing, the walk included.
_LEAST_SHOT = 3  # In metres. A nearer target needs no line.


class Playback(QObject):
    """A place in a sample's `steps`, which leave out those in which nothing is said and nobody moves."""

    changed = Signal()
    walked = Signal()  # Only the ground has changed.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.sample: Sample | None = None
        self.steps: list[SampleStep] = []
        self.at = 0
        self._timer = QTimer(self, interval=STEP_MS)
        self._timer.timeout.connect(self._play_on)
        self._walk = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=WALK_MS)
        self._walk.valueChanged.connect(self.walked)
        self._walk.finished.connect(self.walked)

    @property
    def last(self) -> int:
        return max(0, len(self.steps) - 1)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def wait_at(self, scene: Scene) -> None:
        """Shows a fight as it stands, until there is a sample of it."""
        self._timer.stop()
        self._walk.stop()
        self.sample = None
        self.steps = [SampleStep(None, replace(scene, log=()))]
        self.at = 0

    def show(self, sample: Sample) -> None:
        """Turns to a sample: its start on the ground, and with nothing to watch its end."""
        if sample is self.sample:
            return
        self.sample = sample
        first, *rest = sample.steps
        self.steps = [first, *(one for one in rest if one.scene.log or _path_of(one))]
        self._walk.stop()
        self.at = 0 if first.scene.on_ground or self.is_playing else self.last

    def go_to(self, step: int) -> None:
        """Pauses at a step. The next one is walked to."""
        self._timer.stop()
        self._move_to(step)

    def step(self, by: int) -> None:
        self.go_to(self.at + by)

    def pause(self) -> None:
        if self.is_playing:
            self.go_to(self.at)

    def play_or_pause(self) -> None:
        """Playing from the end starts again."""
        if self.is_playing or not self.last:
            self.pause()
            return
        self._timer.start()
        self._move_to(0 if self.at == self.last else self.at + 1)

    def _play_on(self) -> None:
        self._move_to(self.at + 1)

    def _move_to(self, step: int) -> None:
        step = min(max(step, 0), self.last)
        is_next = step == self.at + 1
        self._walk.stop()
        self.at = step
        if step == self.last:
            self._timer.stop()
        if is_next and _path_of(self.steps[step]):
            self._walk.start()
        self.changed.emit()

    def in_play(self) -> list[Point]:
        """The points of the ground to keep in view, of which the last matters most."""
        step = self.steps[self.at]
        if step.action is None:
            return []
        ids = (step.action.who, *(step.action.command.targets if step.action.command else ()))
        return [step.scene.circles[who].centre for who in ids if who in step.scene.circles]

    def ground(self, portraits: Mapping[str, str]) -> GroundState:
        """The ground after the step on show, with what happened in it. During a walk it is as it was before."""
        step = self.steps[self.at]
        if step.action is None:
            return gm_state(step.scene.with_fight(acting=""), portraits)
        who = step.action.who
        before = self.steps[self.at - 1].scene
        targets = step.action.command.targets if step.action.command else ()
        path = _path_of(step)
        way = (before.position(who).at, *path)
        overlays: list[Overlay] = [Route(way)] if path else []
        if self._walk.state() != QVariantAnimation.State.Running:
            overlays += _marks(before, step.scene, who, targets)
            return gm_state(step.scene.with_fight(acting=who), portraits, targets=targets, overlays=overlays)
        at, facing = _part_way(way, self._walk.currentValue())
        mover = carriers.mover_of(before, who)
        walking = carriers.moved(before, mover, replace(before.position(mover), at=at, facing=facing))
        return gm_state(walking.with_fight(acting=who), portraits, targets=targets, overlays=overlays)


class PlaybackKeys(Tool):
    """The keys that work a playback while its ground has the focus."""

    def __init__(self, playback: Playback) -> None:
        self._actions: dict[str, Callable[[], None]] = {
            "Space": playback.play_or_pause,
            "Left": lambda: playback.step(-1),
            "Right": lambda: playback.step(1),
            "Home": lambda: playback.go_to(0),
            "End": lambda: playback.go_to(playback.last),
        }

    def wanted_keys(self) -> Collection[str]:
        return self._actions.keys()

    def key(self, name: str) -> None:
        self._actions[name]()


def _path_of(step: SampleStep) -> tuple[Point, ...]:
    return step.action.command.path if step.action and step.action.command else ()


def _part_way(way: tuple[Point, ...], share: float) -> tuple[Point, float]:
    """The point at a share of a way's length, and the direction there."""
    legs = list(geometry.legs_of(way[0], way[1:]))
    left = share * sum(math.dist(*leg) for leg in legs)
    for start, end in legs:
        length = math.dist(start, end)
        if length and left <= length:
            return geometry.along(start, end, left / length), geometry.bearing(start, end)
        left -= length
    return way[-1], geometry.bearing(*legs[-1])


def _marks(before: Scene, after: Scene, who: str, targets: Collection[str]) -> list[Overlay]:
    """The line of a shot, the area that was hit, and what became of each whom the step touched."""
    at = after.position(who).at
    ends = (after.position(target).at for target in targets)
    marks: list[Overlay] = [Lines(((at, end),)) for end in ends if math.dist(at, end) > _LEAST_SHOT]
    blast = after.fight.ground.last_blast
    if blast and blast is not before.fight.ground.last_blast:
        marks.append(Patch(blast))
    for one in after.circles:
        vitals = after.vitals(one)
        harm = vitals.damage - before.vitals(one).damage
        words = [signed(-harm)] if harm else []
        if vitals.state != before.vitals(one).state:
            words.append(vitals.word)
        if words:
            tone: Tone = "good" if harm < 0 else "harm"
            marks.append(TokenTag(one, ", ".join(words), tone, above=True))
    return marks
