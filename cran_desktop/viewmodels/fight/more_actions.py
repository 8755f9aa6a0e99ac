"""The menu of what else a turn can go on: a thing, a condition, a mount, a trip or a grab, a task or a skill."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cran_desktop.rules.combat import carriers, holds
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import shortened, sort_key
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.interface import using_in_a_turn
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.ground.ground_words import DIRECTION_STEP, DIRECTIONS
from cran_desktop.viewmodels.fight.intention import Intention
from cran_desktop.viewmodels.fight.seats import Seats
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.viewmodels.shared.rows import Row

_LONGEST_ASIDE = 44


class MoreActions:
    """What whoever is acting could do besides the manoeuvres that are in sight, worked out when asked for."""

    def __init__(self, fights: Fights, turn: Turn, intention: Intention) -> None:
        self._fights = fights
        self._turn = turn
        self._intention = intention
        self._scene = turn.scene
        self._hooks = self._scene.system.uses
        self._sheet = self._scene.sheets[self._scene.fight.acting]

    @property
    def trial_noun(self) -> str:
        return self._hooks.trial_noun if self._hooks else ""

    def menu(self, ask_for_trial: Callable[[], object]) -> list[MenuItem]:
        """Its groups, with a separator between any two that have something.

        Things have digits, and the rest letters of their own names, so no key depends on what someone carries.
        """
        command = self._turn.amended()
        at_hand = (
            using_in_a_turn.at_hand(self._hooks, self._scene.campaign, self._sheet) if self._hooks else []
        )
        uses = [_item(one, partial(self._use, one.key), one.key == command.use) for one in at_hand]
        first_thing = sum(one.shaken_off == "by spending a turn" for one in self._sheet.conditions)
        pressing = [*self._letting_go(), *uses[:first_thing]]
        things = uses[first_thing:]
        things[:9] = [replace(item, key=str(digit)) for digit, item in enumerate(things[:9], 1)]
        folded = [
            _item(one, partial(self._intention.choose, "manoeuvre", one.key), one.key == command.manoeuvre)
            for one in self._turn.options("manoeuvre")
            if one.folded and not one.hidden
        ]
        trying = [MenuItem(f"Try a {self.trial_noun}…", ask_for_trial)] if self._hooks else []
        seats = Seats(self._fights, self._sheet.id).in_a_turn(self._run_to)
        # What every turn has chooses its letter first.
        taken: set[str] = set()
        folded, trying, riding, pressing = (
            [_with_letter(item, taken) for item in group]
            for group in (folded, trying, [*self._driving(), *seats], pressing)
        )
        groups = [group for group in ([*pressing, *things], riding, folded, trying) if group]
        return [item for group in groups for item in (SEPARATOR, *group)][1:]

    def _run_to(self, carrier: str) -> None:
        run = self._scene.system.ground.gaits(self._scene.campaign).run
        self._intention.change(manoeuvre=run, target=carrier, boards=True, steered=False)

    def _driving(self) -> list[MenuItem]:
        """A chase needs no dragging: the driver goes flat out in a direction, or stops."""
        scene = self._scene
        who = self._sheet.id
        carrier = carriers.driven_by(scene, who)
        if not (carrier and scene.on_ground) or carriers.why_still(scene, who):
            return []
        bearings = {"Straight on": scene.position(carrier).facing}
        if self._turn.target in scene.circles:
            there = scene.circles[self._turn.target].centre
            away = geometry.bearing(there, scene.circles[who].centre)
            bearings[f"Away from {scene.sheets[self._turn.target].name}"] = away
        bearings |= {name.capitalize(): at * DIRECTION_STEP for at, name in enumerate(DIRECTIONS)}
        ways = (MenuItem(text, partial(self._intention.head, degrees)) for text, degrees in bearings.items())
        stop = partial(self._intention.head, 0, metres=0)
        return [MenuItem("Full speed", items=tuple(ways)), MenuItem("Stop", stop)]

    def _letting_go(self) -> list[MenuItem]:
        who = self._sheet.id
        held = holds.held_by(self._scene, who)
        if not held:
            return []
        name = message("undo.fight.let_go", "{who} letting go", who=self._sheet.person)
        let_go = partial(self._fights.change, name, partial(holds.let_go, holder=who))
        return [MenuItem(f"Let go of {self._scene.sheets[held].name}", let_go, aside="takes no turn")]

    def _trials(self) -> list[Option]:
        return using_in_a_turn.trials(self._hooks, self._scene.campaign, self._sheet) if self._hooks else []

    def trial_rows(self) -> list[Row]:
        """Each task or skill with its chance, those that can be tried first."""
        found = sorted(self._trials(), key=lambda one: (bool(one.unavailable), sort_key(one.label)))
        return [
            Row(
                one.key,
                (one.label, one.detail),
                tips={0: one.unavailable},
                muted=bool(one.unavailable),
                words=(one.label,),
            )
            for one in found
        ]

    def choose_trial(self, key: str) -> None:
        """Intends one of the `trial_rows`. Raises Refusal if it cannot be tried."""
        for one in self._trials():
            if one.key == key and one.unavailable:
                raise Refusal(one.unavailable)
        self._use(key)

    def _use(self, key: str) -> None:
        assert self._hooks
        self._intention.change(manoeuvre=self._hooks.manoeuvre(self._scene.campaign), use=key)


def _with_letter(item: MenuItem, taken: set[str]) -> MenuItem:
    """The item with the first letter of its text that is free, which is then taken."""
    letter = next((one for one in item.text.upper() if one.isalpha() and one not in taken), "")
    taken.add(letter)
    return replace(item, key=letter)


def _item(option: Option, choose: Callable[[], object], is_chosen: bool) -> MenuItem:
    first_line = option.detail.partition("\n")[0]
    aside = shortened(first_line, _LONGEST_ASIDE)
    return MenuItem(option.label, choose, is_chosen or None, option.unavailable, option.detail, aside)
