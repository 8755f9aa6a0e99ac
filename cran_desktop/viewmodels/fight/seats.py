"""The menu items for mounts and vehicles: getting on and off, and who drives."""

from collections.abc import Callable
from functools import partial

from cran_desktop.rules.combat import boarding, carriers, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import MenuItem

MOST_LISTED = 12
_FREE = "takes no turn"


class Seats:
    """What one combatant can do about carriers. There are no items in a fight with nothing to ride."""

    def __init__(self, fights: Fights, who: str) -> None:
        self._fights = fights
        self._scene = fights.open_scene
        self._who = who

    def by_decree(self) -> list[MenuItem]:
        """For anyone at any time, however far off the carrier is."""
        scene = self._scene
        who = self._who
        items = self._aboard()
        if found := self._nearest(boarding.offered(scene, who)):
            seats = (MenuItem(self._name(one), self._boarding([who], one)) for one in found)
            items.append(MenuItem("Put aboard", items=tuple(seats)))
        others = (one.id for one in scene.fight.combatants if one.id != who and not scene.carrier_of(one.id))
        able = [
            one for one in others if carriers.can_carry(scene, who, one) and scene.absence(one) != "benched"
        ]
        if able:
            side = scene.combatant(who).side
            people = sorted(self._nearest(able), key=lambda one: scene.combatant(one).side != side)
            riders = [MenuItem(self._name(one), self._boarding([one], who)) for one in people]
            if scene.sheets[who].is_object:
                riders += self._whole_sides(able)
            items.append(MenuItem("Take aboard", items=tuple(riders)))
        return items

    def _whole_sides(self, able: list[str]) -> list[MenuItem]:
        sides: dict[str, list[str]] = {}
        for one in able:
            sides.setdefault(self._scene.combatant(one).side, []).append(one)
        return [
            MenuItem(f"All {len(ids)} of {side}", self._boarding(ids, self._who))
            for side, ids in sides.items()
            if len(ids) > 1
        ]

    def in_a_turn(self, run_to: Callable[[str], object]) -> list[MenuItem]:
        """For whoever is acting. `run_to` intends the run to a carrier that is out of reach."""
        scene = self._scene
        who = self._who
        items = self._aboard(_FREE)
        for one in self._nearest([one for one in boarding.offered(scene, who) if scene.is_present(one)]):
            text = f"{'Get into' if carriers.has_an_inside(scene.sheets[one]) else 'Mount'} {self._name(one)}"
            if boarding.is_within_reach(scene, who, one):
                items.append(MenuItem(text, self._boarding([who], one), aside=_FREE))
            elif not scene.carrier_of(who):
                items.append(MenuItem(text, partial(run_to, one), aside=f"a run of {metres(self._gap(one))}"))
        return items

    def _aboard(self, aside: str = "") -> list[MenuItem]:
        scene = self._scene
        who = self._who
        carrier = scene.sheets.get(scene.carrier_of(who))
        if carrier is None:
            return []
        person = scene.sheets[who].person
        name = message("undo.fight.get_off", "{who} leaving {carrier}", who=person, carrier=carrier.person)
        text = f"{'Get out of' if carriers.has_an_inside(carrier) else 'Get off'} {carrier.name}"
        items = [MenuItem(text, self._change(name, partial(boarding.get_off, who=who)), aside=aside)]
        if scene.can_act(who) and carriers.can_move(scene, carrier.id) and not carriers.driven_by(scene, who):
            name = message(
                "undo.fight.drive", "{who} taking over {carrier}", who=person, carrier=carrier.person
            )
            text = f"{'Drive' if carrier.is_object else 'Take the reins of'} {carrier.name}"
            items.append(
                MenuItem(text, self._change(name, partial(boarding.take_control, who=who)), aside=aside)
            )
        return items

    def _boarding(self, ids: list[str], carrier: str) -> Callable[[], object]:
        def board(scene: Scene) -> Scene:
            for who in ids:
                scene = boarding.board(scene, who, carrier)
            return scene

        name = message("undo.fight.board", "getting on {carrier}", carrier=self._scene.sheets[carrier].person)
        return self._change(name, board)

    def _change(self, name: Message, change: Callable[[Scene], Scene]) -> Callable[[], object]:
        return partial(self._fights.change, name, lambda scene: turn_order.settled(change(scene)))

    def _name(self, who: str) -> str:
        return self._scene.sheets[who].name

    def _gap(self, other: str) -> float:
        circles = self._scene.circles
        return circles[self._who].gap_to(circles[other]) if self._scene.on_ground else 0

    def _nearest(self, ids: list[str]) -> list[str]:
        return sorted(ids, key=self._gap)[:MOST_LISTED]
