"""What the GM's screen and the players' window tell each other, apart from the campaign itself."""

import math
from dataclasses import dataclass, replace
from urllib.parse import quote

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.rules.combat.fight import PARTY, Fight, Scene
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.model.writings import Handout
from cran_desktop.viewmodels.ground.building import subject_of
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.ground.overlays import Ping
from cran_desktop.viewmodels.players.true_scale import Display, TrueScale
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace

PING_MS = 3600
_PREFIX = "tv_"  # Of every preference that bears on what is shown.


@dataclass(frozen=True)
class OpenWindow:
    """The players' window while it is open: the display that it is on, and its size in pixels."""

    display: Display
    size: tuple[int, int]


class Presenter(QObject):
    """The GM's choices of what the players are shown, which this computer remembers. Get it from `presenter_of`."""

    changed = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._preferences = preferences
        self.window: OpenWindow | None = None
        self.shows_ruler = False
        self._handout_id = ""
        self.handout_part = 0
        self._ping: tuple[str, Ping] | None = None
        self._pings_made = 0
        self._aim: tuple[object, tuple[Point, ...]] = (None, ())
        self._ping_ends = QTimer(self, singleShot=True, interval=PING_MS)
        self._ping_ends.timeout.connect(self._end_ping)
        preferences.changed.connect(self._preference_changed)

    def _preference_changed(self, key: str) -> None:
        if key.startswith(_PREFIX) and not self._workspace.is_closed:
            self.changed.emit()

    def note_window(self, window: OpenWindow | None) -> None:
        if window != self.window:
            self.window = window
            self.changed.emit()

    @property
    def shown_fight(self) -> str:
        """The id of the fight that the players are shown: the running one, or else the one that they explore."""
        if running := running_fight(self._workspace):
            return running
        chosen = self._preferences.get(f"tv_explored/{self._workspace.id}", "")
        fight = self._workspace.find(Fight, chosen) if chosen else None
        if fight and fight.ground.explored and fight.ground.on and self._workspace.campaign.info.uses_ground:
            return fight.id
        return ""

    def explore(self, fight_id: str) -> None:
        """Chooses the fight to show while none runs, or with "" none. Its ground must be `explored`."""
        self._preferences.set(f"tv_explored/{self._workspace.id}", fight_id)

    @property
    def handout(self) -> Handout | None:
        """The handout that is up, which covers all else. Unlike the other choices, it does not outlast the app."""
        return self._workspace.find(Handout, self._handout_id) if self._handout_id else None

    def put_up(self, handout_id: str, part: int = 0) -> None:
        self._handout_id = handout_id
        self.handout_part = part
        self.changed.emit()

    def take_down(self) -> None:
        self.put_up("")

    @property
    def shows_tokens(self) -> bool:
        return self._preferences.get("tv_tokens", True)

    def toggle_tokens(self) -> None:
        self._preferences.set("tv_tokens", not self.shows_tokens)

    @property
    def lies_flat(self) -> bool:
        """Whether the window is on a TV laid flat, where it shows only the ground, at true scale."""
        return self._preferences.get("tv_flat", False)

    def toggle_flat(self) -> None:
        self._preferences.set("tv_flat", not self.lies_flat)

    @property
    def true_scale(self) -> TrueScale | None:
        """That of the display which the window is on, while it is open."""
        return TrueScale(self.window.display, self._preferences) if self.window else None

    def show_ruler(self, shown: bool) -> None:
        self.shows_ruler = shown
        self.changed.emit()

    def tv_camera(self, scene: Scene) -> Camera | None:
        """What a TV laid flat shows of a fight, if there is one. It stays where it first was until it is moved."""
        scale = self.true_scale
        if not (self.window and scale and self.lies_flat and scene.on_ground):
            return None
        camera = Camera((0, 0), scale.pixels_per_inch / scene.map.grid.cell, *self.window.size)
        key = _centre_key(scene)
        centre = (self._preferences.get(f"{key}x", math.nan), self._preferences.get(f"{key}y", math.nan))
        if not all(map(math.isfinite, centre)):
            centre = _first_centre(scene, camera)
            self._note_centre(scene, centre)
        return replace(camera, centre=centre)

    def move_tv(self, scene: Scene, centre: Point) -> None:
        self._note_centre(scene, centre)
        self.changed.emit()

    def _note_centre(self, scene: Scene, centre: Point) -> None:
        for axis, metres in zip("xy", centre, strict=True):
            self._preferences.set(f"{_centre_key(scene)}{axis}", float(metres))

    def show_aim(self, turn: tuple[str, int, str], outline: tuple[Point, ...]) -> None:
        """Notes the area that is aimed in a turn, which is its fight, its round and who acts."""
        aim = (turn if outline else None, outline)
        if aim != self._aim:
            self._aim = aim
            self.changed.emit()

    def aim_in(self, fight: Fight) -> tuple[Point, ...]:
        """The outline of the area that is being aimed in a fight, if one is."""
        turn, outline = self._aim
        return outline if turn == (fight.id, fight.round, fight.acting) else ()

    def ping(self, fight_id: str, at: Point) -> None:
        """Makes a place ripple for a few seconds."""
        self._pings_made += 1
        self._ping = (fight_id, Ping(at, self._pings_made))
        self._ping_ends.start()
        self.changed.emit()

    def pings_in(self, fight_id: str) -> tuple[Ping, ...]:
        return (self._ping[1],) if self._ping and self._ping[0] == fight_id else ()

    def _end_ping(self) -> None:
        self._ping = None
        if not self._workspace.is_closed:
            self.changed.emit()


def presenter_of(workspace: Workspace, preferences: Preferences) -> Presenter:
    """The workspace's one presenter."""
    return workspace.findChild(Presenter) or Presenter(workspace, preferences)


def running_fight(workspace: Workspace) -> str:
    """The id of the fight that is running, if one is."""
    running = workspace.headings(Fight, "running")
    return running[-1].id if running else ""


def _centre_key(scene: Scene) -> str:
    """Without the prefix, since half of a centre is not to be shown."""
    return f"flat_centre/{quote(subject_of(scene.fight.id, scene.map), safe='')}_"


def _first_centre(scene: Scene, tv: Camera) -> Point:
    """The middle of a map with no fog, or of everyone in sight, if that fits on the TV. Else that of the party."""
    known = [one for one in scene.fight.combatants if not one.is_secret]
    everyone = [scene.position(one.id).at for one in known]
    party = [scene.position(one.id).at for one in known if one.side == PARTY]
    edges = scene.map.edges
    boxes = [edges] if edges and scene.fight.ground.fog == "none" else []
    boxes += [Box.around(points).grown(1) for points in (everyone, party) if points]
    if not boxes:
        return edges.centre if edges else (0, 0)
    return next((box for box in boxes if tv.fitted(box).scale >= tv.scale), boxes[-1]).centre
