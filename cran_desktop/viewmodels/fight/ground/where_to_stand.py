"""Where to stand: the chance to hit from each place, worked out between the window's events."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.rules.analysis.where_to_stand import Spot, spots
from cran_desktop.rules.combat import planning
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.lattice import lattice_for
from cran_desktop.rules.interface.turn import Command
from cran_desktop.viewmodels.fight.ground.place_labels import placed_labels
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.ground.overlays import Overlay, Shading, Tag
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob

PREFERENCE = "where_to_stand"
DELAY_MS = 60  # So that a step is painted first, and a quick run of steps starts nothing.
_EVEN_SHADE = 0.6  # Where all places are as good. Otherwise the shades run from the worst to the best.
_WIDE_AREA = 300  # In places. A shooter's are shaded more lightly, or they would hide the map.


class WhereToStand(QObject):
    """The places for the turn as it is. Call `follow` whenever that changes; `found` is sent when they are ready."""

    found = Signal()

    def __init__(self, turn: Turn, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._turn = turn
        self._preferences = preferences
        self._asked: tuple[Scene, Command] | None = None
        self._spots: list[Spot] = []
        self._cell = 1.0
        self._labels: list[Tag] = []
        self._placed: tuple[float, list[Tag]] = (0, [])
        self.best: tuple[Spot, ...] = ()
        self.overlays: tuple[Overlay, ...] = ()
        self._job = ChunkedJob(self)
        self._job.finished.connect(self.found)
        self._delay = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._delay.timeout.connect(lambda: self._job.start(self._work()))

    @property
    def why_not(self) -> str:
        return "" if self._preferences.shows_odds else "It shows odds, which View ▸ Show odds has turned off."

    @property
    def is_on(self) -> bool:
        return not self.why_not and self._preferences.get(PREFERENCE, False)

    @property
    def is_busy(self) -> bool:
        return self._delay.isActive() or self._job.busy

    def toggle(self) -> None:
        if not self.why_not:
            self._preferences.set(PREFERENCE, not self.is_on)
            self.follow()
            self.found.emit()

    def follow(self) -> None:
        """Starts afresh, unless the turn differs only in where it goes."""
        asked = self._question()
        if asked == self._asked:
            return
        self.stop()
        self._asked = asked
        if asked:
            self._delay.start()

    def stop(self) -> None:
        self._delay.stop()
        self._job.stop()
        self._asked = None
        self._spots = []
        self._labels = []
        self._placed = (0, [])
        self.best = ()
        self.overlays = ()

    def finish(self) -> None:
        """Works them out now. It is for callers that have no event loop."""
        if self.is_busy:
            self._delay.stop()
            self._job.stop()
            for _ in self._work():
                pass
            self.found.emit()

    def _question(self) -> tuple[Scene, Command] | None:
        plan = self._turn.plan
        scene = self._turn.scene
        if plan is None or scene.fight.pending or not scene.on_ground or not self.is_on:
            return None
        gaits = scene.system.ground.gaits(scene.campaign)
        command = replace(plan.command, path=(), steered=True, face=None)
        if command.manoeuvre in (gaits.charge, gaits.run, gaits.wait):
            command = replace(command, manoeuvre="")
        return scene, planning.plan(scene, command).command

    def _work(self) -> Iterator[float]:
        assert self._asked
        scene, command = self._asked
        places = []
        for spot in spots(scene, command):
            places.append(spot)
            yield 0
        chances = [spot.chance for spot in places if spot.chance is not None]
        if not chances:
            return
        least = min(chances)
        span = max(chances) - least
        strongest = 1 if len(chances) < _WIDE_AREA else _EVEN_SHADE
        strengths = {
            one: strongest * (float((one - least) / span) if span else _EVEN_SHADE) for one in set(chances)
        }
        shades = [(one.at, None if one.chance is None else strengths[one.chance]) for one in places]
        width = 2 * scene.radius(scene.fight.acting)
        self._cell = lattice_for(scene.terrain.index, width, False).spacing
        self._spots = places
        self._sum_up(places)
        # The first is where they stand, which is off the lattice.
        self.overlays = (Shading(tuple(shades[1:]), self._cell),)

    def _sum_up(self, places: list[Spot]) -> None:
        """Finds the nearest place of each kind, the likeliest first, and a label for the middle of each."""
        kinds: dict[object, list[Spot]] = defaultdict(list)
        for spot in places:
            if spot.chance is not None and spot.engagement:
                kinds[spot.chance, spot.engagement.arc, spot.command.manoeuvre].append(spot)
        ranked = sorted(kinds.values(), key=lambda alike: -(alike[0].chance or 0))
        self.best = tuple(alike[0] for alike in ranked)
        for alike in ranked:
            middle = Box.around([spot.at for spot in alike]).centre
            _, at = min((math.dist(spot.at, middle), spot.at) for spot in alike)
            self._labels.append(Tag(at, self.words_for(alike[0]), "text" if self._labels else "good"))

    def labels(self, pixel: float) -> list[Tag]:
        """A few labels that hide no token, where a pixel is so many metres."""
        pixel *= self._preferences.text_scale  # Labels and tokens grow with the text.
        if self._asked and self._labels and self._placed[0] != pixel:
            scene, command = self._asked
            target = scene.circles[command.target].centre
            self._placed = pixel, placed_labels(self._labels, target, scene.circles.values(), pixel)
        return self._placed[1]

    def words_for(self, spot: Spot) -> str:
        """What sets a place apart, and its chance: "flank 9%"."""
        if spot.chance is None or spot.engagement is None:
            return "no attack from here"
        scene = self._turn.scene
        plan = planning.plan(scene, spot.command)
        words = []
        if spot.command.manoeuvre == scene.system.ground.gaits(scene.campaign).charge:
            words.append(next(one.label for one in plan.manoeuvres if one.key == spot.command.manoeuvre))
        engagement = spot.engagement
        is_blow = plan.reach is not None
        if scene.system.ground.arc and (is_blow or engagement.arc != "front"):
            words.append(engagement.arc)
        if not is_blow and engagement.cover != "none":
            words.append(f"{engagement.cover} cover")
        if not is_blow and engagement.crowded:
            words.append("crowded")
        return f"{', '.join(words) or 'hit'} {percent(spot.chance)}"

    def spot_at(self, point: Point) -> Spot | None:
        """The place that a point is in, if it is in one."""
        nearest = min(self._spots, key=lambda spot: math.dist(spot.at, point), default=None)
        return nearest if nearest and math.dist(nearest.at, point) <= self._cell else None
