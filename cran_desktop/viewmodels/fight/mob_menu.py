"""The commands that are as good for several combatants as for one: who plays them, morale, arriving and the bench."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import get_args

from cran_desktop.rules.analysis.morale_odds import chance_to_stay
from cran_desktop.rules.combat import attendance, morale, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import MAX_ROUND, Manner, Scene
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.core.messages import message
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

ROUNDS_OFFERED = 8


class MobMenu:
    """Menu items for some combatants of the open fight. Each is one undo step, and is ticked if it holds for all."""

    def __init__(self, fights: Fights, ids: Sequence[str]) -> None:
        self._fights = fights
        self._scene = scene = fights.open_scene
        self._ids = ids
        self._foes = [who for who in ids if not (scene.sheets[who].is_players or scene.sheets[who].is_object)]

    def whole(self) -> list[MenuItem]:
        """The menu of a fold."""
        ids = self._ids
        hidden = all(self._scene.combatant(who).hidden for who in ids)
        differing = [who for who in ids if self._scene.combatant(who).hidden == hidden]
        return [
            self._item("Hidden from the players", partial(reduce, rulings.toggle_hidden, differing), hidden),
            *self.of_attendance(),
            *([self._automatic()] if self._foes else []),
            *self.of_foes(),
            SEPARATOR,
            self._item("All leave the fight", partial(reduce, sides.leave, ids)),
        ]

    def of_foes(self) -> list[MenuItem]:
        """Their manner and their morale. It is empty if none of them is a foe."""
        if not self._foes or self._scene.fight.status == "over":
            return []
        return [
            MenuItem(
                "Manner", items=self._manners(), tip="How the app plays them, here and in a simulation."
            ),
            MenuItem("Morale", items=self._morale()),
        ]

    def _automatic(self) -> MenuItem:
        automatic = all(self._scene.combatant(who).is_automatic for who in self._foes)
        change = self._setting(auto_roll=not automatic, auto_defend=not automatic)
        return self._item(
            "The app plays them", change, automatic, "It rolls and defends, and Ctrl+Enter plays their turns."
        )

    def _manners(self) -> tuple[MenuItem, ...]:
        now = {self._scene.combatant(who).manner for who in self._foes}
        return tuple(
            self._item(manner.capitalize() or "Does its best", self._setting(manner=manner), now == {manner})
            for manner in get_args(Manner)
        )

    def _morale(self) -> tuple[MenuItem, ...]:
        scene = self._scene
        able = [who for who in self._foes if scene.can_act(who)]
        items = []
        if scene.system.effects.resisting:
            items += [self.checks_morale("Checks morale"), self.roll_morale("Roll morale now"), SEPARATOR]
        why_not = "" if able else "Only those who are still fighting can."
        items += [
            self._item("Flee", partial(attendance.give_up, ids=able, way="fled"), why_not=why_not),
            self._item("Yield", partial(attendance.give_up, ids=able, way="yielded"), why_not=why_not),
        ]
        if gone := [who for who in self._foes if scene.absence(who) in ("fled", "yielded")]:
            items.append(self._item("Fight on", partial(attendance.bring_back, ids=gone)))
        return tuple(items)

    def checks_morale(self, text: str) -> MenuItem:
        checking = bool(self._foes) and all(self._scene.combatant(who).checks_morale for who in self._foes)

        def toggled(scene: Scene) -> Scene:
            return turn_order.settled(morale.with_checking(scene, self._foes, not checking))

        tip = "When badly hurt, and after heavy losses on their side, they roll Willpower or flee."
        return self._item(text, toggled, checking, tip, "" if self._foes else "Add a foe first.")

    def roll_morale(self, text: str) -> MenuItem:
        scene = self._scene
        able = [who for who in self._foes if morale.can_be_asked(scene, who)]
        why_not = "" if able else "No foe is still fighting."
        if scene.fight.status != "running":
            why_not = "The fight is not running."
        name = message("undo.fight.morale", "the morale roll")
        roll = partial(self._fights.change, name, partial(attendance.call_for_morale, ids=able))
        return MenuItem(text, roll, why_not=why_not, tip="" if why_not else self._chance_to_stay(able))

    def _chance_to_stay(self, ids: list[str]) -> str:
        chances = [chance_to_stay(self._scene, who) for who in ids]
        span = " to ".join(dict.fromkeys(map(percent, (min(chances), max(chances)))))
        return f"The chance to stand firm is {span}."

    def of_attendance(self) -> list[MenuItem]:
        """When they arrive, and for a party member the bench."""
        scene = self._scene
        status = scene.fight.status
        items = []
        if status == "prepared" or all(scene.absence(who) == "awaited" for who in self._ids):
            items.append(
                MenuItem("Arrival", items=self._arrivals(), tip="They come in where their tokens are.")
            )
        first = scene.sheets[self._ids[0]]
        if len(self._ids) == 1 and first.role == "party":
            benched = first.id in scene.campaign.info.benched
            change = partial(attendance.set_benched, who=first.id, benched=not benched)
            tip = "For a player who is away. They sit out every fight until you untick it."
            items.append(self._item("On the bench", change, benched, tip))
        return items if status != "over" else []

    def _arrivals(self) -> tuple[MenuItem, ...]:
        fight = self._scene.fight
        now = {self._scene.combatant(who).arrives for who in self._ids}
        soonest = max(1, fight.round) + 1
        rounds = sorted({*range(soonest, min(soonest + ROUNDS_OFFERED, MAX_ROUND + 1)), *now} - {0})
        texts = {0: "From the start" if fight.status == "prepared" else "Now"}
        texts |= {number: f"In round {number}" for number in rounds}
        return tuple(
            self._item(
                text, partial(attendance.schedule, ids=self._ids, round_number=number), now == {number}
            )
            for number, text in texts.items()
        )

    def _setting(self, **changes: object) -> Callable[[Scene], Scene]:
        return lambda scene: scene.with_combatants(self._foes, **changes)

    def _item(
        self,
        text: str,
        change: Callable[[Scene], Scene],
        ticked: bool | None = None,
        tip: str = "",
        why_not: str = "",
    ) -> MenuItem:
        if len(self._ids) == 1:
            who = self._scene.sheets[self._ids[0]].person
            name = message("undo.fight.ruling", "{who}: {ruling:lower}", who=who, ruling=text)
        else:
            name = message(
                "undo.fight.mob", "{count} combatants: {ruling:lower}", count=len(self._ids), ruling=text
            )
        return MenuItem(text, partial(self._fights.change, name, change), ticked, why_not, tip)
