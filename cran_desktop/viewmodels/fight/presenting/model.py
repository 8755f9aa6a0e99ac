"""All of the GM's controls over the players' ground, and the menu that offers them."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.rules.combat import fog
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.presenting.fog_brush import FogBrush
from cran_desktop.viewmodels.fight.presenting.fog_controls import FogControls
from cran_desktop.viewmodels.fight.presenting.pointing import Pointing
from cran_desktop.viewmodels.players.presenter import Presenter, running_fight
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

PING_KEY = "F6"
_CLOSED = "Open the players' window first (F5), and put it on the TV."


@dataclass(frozen=True)
class ScaleState:
    """The true scale as the GM corrects it: the TV's diagonal in inches, and where that figure comes from."""

    diagonal: float
    source: str
    is_corrected: bool


class Presenting:
    """The fog, the ping and the TV of the open fight. Call `reload` after every step."""

    def __init__(self, fights: Fights, presenter: Presenter) -> None:
        self._fights = fights
        self.presenter = presenter
        self.fog = FogControls(fights)
        self.brush = FogBrush(self.fog.mark)
        self.pointing = Pointing(fights, presenter)
        self._fight_id = fights.open_id

    def reload(self) -> None:
        """Puts the brush down when its fog or its fight has gone."""
        if self.fog.kind == "none" or self._fights.open_id != self._fight_id:
            self.brush.put_down()
        self._fight_id = self._fights.open_id

    @property
    def is_shown(self) -> bool:
        """Whether the open fight is the one for the players' window."""
        return self.presenter.shown_fight == self._fights.open_id

    def ping_the_acting(self) -> None:
        """Pings whoever is acting. Raises Refusal if nobody is whom the players know of."""
        scene = self._fights.open_scene
        acting = scene.fight.acting
        if not acting or scene.combatant(acting).is_secret:
            raise Refusal(f"Point at a place on the ground and press {PING_KEY}, or double-click it.")
        self.pointing.ping(scene.position(acting).at)

    def toggle_shown(self) -> None:
        """Lets the players explore the open fight's ground while no fight runs, or ends that."""
        if self.is_shown:
            self.presenter.explore("")
            return
        name = message("undo.fight.explore", "showing the ground")
        self._fights.change(name, _explored)
        self.presenter.explore(self._fights.open_id)

    def menu(
        self,
        middle: Point,
        take_brush: Callable[[], object],
        correct_scale: Callable[[], object],
        open_window: Callable[[], object],
    ) -> list[MenuItem]:
        """The whole menu. `middle` is that of the GM's view."""
        presenter = self.presenter
        why_no_tv = _CLOSED if presenter.window is None else ""
        if not presenter.lies_flat:
            why_no_tv = "It is for a TV laid flat."
        why_no_box = why_no_tv or ("" if self.is_shown else "The players are not shown this ground.")
        return [
            *self.fog.menu(take_brush),
            SEPARATOR,
            MenuItem(
                "Ping",
                self.ping_the_acting,
                aside=PING_KEY,
                tip=f"Whoever is acting. For any other place, point at it and press {PING_KEY}, or double-click it.",
            ),
            self._showing_item(open_window),
            MenuItem(
                "Show tokens",
                presenter.toggle_tokens,
                ticked=presenter.shows_tokens,
                tip="Untick it for real miniatures. The fog stays.",
            ),
            SEPARATOR,
            MenuItem(
                "TV laid flat, at true scale",
                presenter.toggle_flat,
                ticked=presenter.lies_flat,
                tip="Only the ground, at one inch to a cell. Drag its box on your ground to move it.",
            ),
            MenuItem("Bring the TV's box here", lambda: self.pointing.move_tv(middle), why_not=why_no_box),
            MenuItem("Correct the scale…", correct_scale, why_not=why_no_tv),
        ]

    def _showing_item(self, open_window: Callable[[], object]) -> MenuItem:
        def toggle() -> None:
            self.toggle_shown()
            if self.is_shown and self.presenter.window is None:
                open_window()

        running = running_fight(self._fights.workspace)
        why_not = ""
        if running == self._fights.open_id:
            why_not = "A running fight is always shown."
        elif running:
            why_not = "They are shown the fight that is running. Pause that first."
        tip = "For exploring, in the players' window (F5). The fight's name is not shown."
        return MenuItem("Show this ground to the players", toggle, self.is_shown, why_not, tip)

    def scale_state(self) -> ScaleState | None:
        """None while the players' window is closed."""
        scale = self.presenter.true_scale
        if scale is None:
            return None
        if scale.reported:
            source = f"The screen says that it is {scale.reported:.1f} inches, which is often wrong."
        else:
            source = "The screen does not say how large it is."
        return ScaleState(round(scale.diagonal, 2), source, scale.corrected is not None)


def _explored(scene: Scene) -> Scene:
    """A dungeon that the players have not been in gets fog, so that showing it does not give it all away."""
    if scene.fight.status == "prepared" and not scene.fight.ground.explored:
        scene = fog.with_first_fog(scene)
    return scene.with_ground(explored=True, arranged=True)
