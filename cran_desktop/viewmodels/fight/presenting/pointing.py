"""What the pointer does for the players on the GM's ground, whatever else it does: a ping, and moving the TV's box."""

from collections.abc import Collection

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.ground.overlays import Frame, Overlay
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool
from cran_desktop.viewmodels.players.presenter import Presenter

_LABEL = (5, 3.5)  # How far the box's label reaches across and down, in a pointer's slack.


class Pointing(Tool):
    """A double click pings. The TV's box is dragged by its edge or its label. It takes nothing else."""

    def __init__(self, fights: Fights, presenter: Presenter) -> None:
        self._fights = fights
        self._presenter = presenter
        self._is_on_box = False
        self._drag: tuple[Point, Point] | None = None  # Where it began, and the box's centre then.

    @property
    def tv(self) -> Camera | None:
        """What a TV laid flat shows of the open fight, if one does."""
        scene = self._fights.scene
        if scene is None or not self._presenter.lies_flat or scene.fight.id != self._presenter.shown_fight:
            return None
        return self._presenter.tv_camera(scene)

    def ping(self, at: Point) -> None:
        self._presenter.ping(self._fights.open_id, at)

    def ping_under(self, pointer: Pointer) -> None:
        """Pings the token or the place that is pointed at. Raises Refusal for someone secret."""
        if pointer.token and self._fights.open_scene.combatant(pointer.token).is_secret:
            raise Refusal("No ping was sent, since the players do not know that anyone is there.")
        self.ping(pointer.token_centre or pointer.at)

    def move_tv(self, centre: Point) -> None:
        self._presenter.move_tv(self._fights.open_scene, centre)

    def double_click(self, pointer: Pointer) -> bool:
        # Two clicks on a door open and shut it, and with Shift they select or add waypoints.
        if pointer.door or pointer.adding:
            return False
        self.ping_under(pointer)
        return True

    def hover(self, pointer: Pointer | None) -> None:
        tv = self.tv
        self._is_on_box = bool(tv and pointer and _grips(tv.box, pointer))

    def press(self, pointer: Pointer) -> bool:
        tv = self.tv
        self._drag = (pointer.at, tv.centre) if tv and _grips(tv.box, pointer) else None
        return self._drag is not None

    def move(self, pointer: Pointer) -> None:
        if self._drag:
            start, centre = self._drag
            self.move_tv((centre[0] + pointer.at[0] - start[0], centre[1] + pointer.at[1] - start[1]))

    def release(self, pointer: Pointer) -> None:
        self._drag = None

    def wanted_keys(self) -> Collection[str]:
        return ("Esc",) if self._drag else ()

    def key(self, name: str) -> None:
        self.cancel()

    def cancel(self) -> None:
        """Puts the box back where its drag began."""
        drag = self._drag
        self._drag = None
        if drag and self.tv:
            self.move_tv(drag[1])

    def overlays(self) -> tuple[Overlay, ...]:
        tv = self.tv
        frames = (Frame(tv.box, "TV"),) if tv else ()
        return (*frames, *self._presenter.pings_in(self._fights.open_id))

    def cursor(self) -> Cursor:
        return "move" if self._is_on_box or self._drag else "arrow"

    def hint(self) -> str:
        return "Drag the box to move what the TV shows." if self._is_on_box or self._drag else ""


def _grips(box: Box, pointer: Pointer) -> bool:
    """Whether the pointer is on a box's edge or label, and on nothing else."""
    if pointer.token or pointer.door:
        return False
    slack = pointer.slack
    label = Box(box.left, box.top, box.left + _LABEL[0] * slack, box.top + _LABEL[1] * slack)
    on_edge = box.grown(slack).contains(pointer.at) and not box.grown(-slack).contains(pointer.at)
    return on_edge or label.contains(pointer.at)
