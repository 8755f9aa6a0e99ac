"""The GM's commands on the fog of the open fight."""

from collections.abc import Callable, Sequence
from functools import partial

from cran_desktop.rules.combat import fog
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.state import Fog
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

_KINDS: dict[Fog, tuple[str, str]] = {
    "none": ("No fog", "The players see all of the ground."),
    "by sight": (
        "Fog, lifted by the party's sight",
        "Walls and closed doors stop it. You can also lift it by hand.",
    ),
    "by hand": ("Fog, lifted by hand", "The players see only what you reveal."),
}
_LIFTING = message("undo.fog.reveal", "lifting the fog")
_LAYING = message("undo.fog.cover", "laying the fog")


class FogControls:
    """Changes to the fog. Each is one undo step."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights

    @property
    def kind(self) -> Fog:
        scene = self._fights.scene
        return scene.fight.ground.fog if scene and scene.on_ground else "none"

    def set_kind(self, kind: Fog) -> None:
        if kind != self.kind:
            self._fights.change(message("undo.fog.kind", "changing the fog"), partial(fog.with_fog, fog=kind))

    def mark(self, corners: Sequence[Point], lifted: bool) -> None:
        """Reveals a polygon, or covers it."""
        name = _LIFTING if lifted else _LAYING
        self._fights.change(name, partial(fog.marked, corners=corners, lifted=lifted))

    def reveal_all(self) -> None:
        name = message("undo.fog.reveal_all", "revealing everything")
        self._fights.change(name, partial(fog.marked_everywhere, lifted=True))

    def cover_all(self) -> None:
        name = message("undo.fog.cover_all", "covering everything")
        self._fights.change(name, partial(fog.marked_everywhere, lifted=False))

    def lay_afresh(self) -> None:
        self._fights.change(message("undo.fog.afresh", "laying the fog afresh"), fog.laid_afresh)

    def menu(self, take_brush: Callable[[], object]) -> list[MenuItem]:
        """The fog's commands. Choosing fog by hand also takes up the brush."""

        def choose(kind: Fog) -> None:
            self.set_kind(kind)
            if kind == "by hand":
                take_brush()

        why_not = "Choose a kind of fog first." if self.kind == "none" else ""
        kinds = [
            MenuItem(text, partial(choose, kind), ticked=kind == self.kind, tip=tip)
            for kind, (text, tip) in _KINDS.items()
        ]
        return [
            *kinds,
            SEPARATOR,
            MenuItem("Reveal or cover a part…", take_brush, why_not=why_not),
            MenuItem("Reveal everything", self.reveal_all, why_not=why_not),
            MenuItem("Cover everything", self.cover_all, why_not=why_not),
            MenuItem(
                "Lay the fog afresh",
                self.lay_afresh,
                why_not="" if self.kind == "by sight" else "It is for fog that the party's sight lifts.",
                tip="Covers all but what the party sees now.",
            ),
        ]
