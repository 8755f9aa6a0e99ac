"""Moving, placing and looking round by keyboard, while the ground has the focus."""

from collections.abc import Callable
from functools import partial

from cran_desktop.viewmodels.fight.ground import ground_words
from cran_desktop.viewmodels.fight.ground.placing import Placing
from cran_desktop.viewmodels.fight.ground.steering import Steering
from cran_desktop.viewmodels.fight.keys import ARROWS, SHORT_STEP, STEP
from cran_desktop.viewmodels.fight.turn import Turn

_TURNS = {"Ctrl+Left": -ground_words.DIRECTION_STEP, "Ctrl+Right": ground_words.DIRECTION_STEP}
_BROWSING = {"PgDown": 1, "PgUp": -1}

LISTED = (
    ("Move an area by 1 m, or with Shift a quarter; back to the best spot", "Alt+Arrows, Alt+Home"),
    ("On the ground: move 1 m, or place whoever is selected", "Arrows"),
    ("On the ground: the same by a quarter of a metre", "Shift+Arrows"),
    ("On the ground: turn left or right", "Ctrl+← →"),
    ("On the ground: fix a waypoint, also in a drag", "Space"),
    ("On the ground: stay in place", "Delete"),
    ("On the ground: back to the offered path", "Backspace"),
    ("On the ground: select the next or the one before, nearest first", "PgDown PgUp"),
    ("On the ground: select one more", "Shift+PgDown"),
    ("On the ground: put down, target whoever is selected, or go back to the roll", "Enter"),
    ("On the ground: let go", "Esc"),
    ("On the ground: the menu of whoever is selected", "Menu key"),
    ("On the ground: zoom, or show it all", "+ − Home"),
)


class MoveKeys:
    """What each key does now. The arrows place whoever is selected, and with nobody steer whoever is acting.

    `pick` is a click on someone, and `look_at` only shows them. `done` hands the keyboard back to the turn.
    """

    def __init__(
        self,
        turn: Turn,
        steering: Steering,
        placing: Placing,
        pick: Callable[[str], object],
        look_at: Callable[[str], object],
        done: Callable[[], object],
    ) -> None:
        self._turn = turn
        self._steering = steering
        self._placing = placing
        self._pick = pick
        self._look_at = look_at
        self._done = done

    def verbs(self) -> dict[str, Callable[[], object]]:
        verbs: dict[str, Callable[[], object]] = {"Return": self._enter, "Esc": self._escape}
        for key, step in _BROWSING.items():
            verbs[key] = partial(self._browse, step, adding=False)
            verbs[f"Shift+{key}"] = partial(self._browse, step, adding=True)
        if not (self._placing.selected or self._steering.who):
            return verbs

        mover = self._placing if self._placing.selected else self._steering
        for key, direction in ARROWS.items():
            verbs[key] = partial(mover.step, direction, STEP)
            verbs[f"Shift+{key}"] = partial(mover.step, direction, SHORT_STEP)
        verbs |= {key: partial(mover.turn_by, degrees) for key, degrees in _TURNS.items()}
        if isinstance(mover, Steering):
            verbs |= {"Space": mover.fix_waypoint, "Del": mover.stay, "Backspace": mover.take_offered_path}
        return verbs

    def _browse(self, step: int, adding: bool) -> None:
        everyone = ground_words.nearest_first(self._turn.scene)
        if not everyone:
            return
        selected = self._placing.selected
        if selected:
            at = everyone.index(selected[-1]) + step
        elif self._steering.who:
            at = step  # Past whoever is acting, who comes first.
        else:
            at = min(0, step)
        who = everyone[at % len(everyone)]
        self._placing.select([*(one for one in selected if adding and one != who), who])
        self._look_at(who)

    def _enter(self) -> None:
        selected = self._placing.selected
        if self._placing.carried:
            self._placing.put_down()
            return
        self._placing.select(())
        if len(selected) == 1:
            self._pick(selected[0])
        self._done()

    def _escape(self) -> None:
        if self._placing.carried:
            self._placing.carried = {}
        elif self._placing.selected:
            self._placing.select(())
        else:
            self._done()
