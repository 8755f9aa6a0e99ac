"""The GM's last word on one combatant: its commands, and the menu that offers them."""

from collections.abc import Callable
from functools import partial

from cran_desktop.rules.combat import flight, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Scene
from cran_desktop.rules.core.messages import Message, Person, message
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.effects import Condition
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.mob_menu import MobMenu
from cran_desktop.viewmodels.fight.seats import Seats
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.viewmodels.shared.wound_form import WoundForm

_STATES = {"active": "Up and awake", "unconscious": "Unconscious", "dead": "Dead"}


def wound_of(who: Person) -> Message:
    """The name of the undo step that deals someone direct damage."""
    return message("undo.fight.wound", "{who}'s wound", who=who)


def sides_in(scene: Scene) -> list[str]:
    """The two usual sides, and any other that someone is on."""
    return list(dict.fromkeys([PARTY, FOES, *(one.side for one in scene.fight.combatants)]))


class Rulings:
    """What the GM can decree about one combatant of the open fight. Each is one undo step."""

    def __init__(self, fights: Fights, who: str) -> None:
        self._fights = fights
        self._scene = fights.open_scene
        self._who = who
        self._combatant = self._scene.combatant(who)
        self.sheet = self._scene.sheets[who]

    def damage_form(self) -> WoundForm:
        return WoundForm(self._fights.workspace, self.sheet, deal=self.harm)

    def healing_form(self) -> WoundForm:
        return WoundForm(self._fights.workspace, self.sheet, heal=self.heal)

    def harm(self, harm: Harm) -> None:
        deal = partial(rulings.harm, who=self._who, blow=harm, random=self._fights.workspace.random)
        self._fights.change(wound_of(self.sheet.person), deal)

    def heal(self, amount: int, location: str) -> None:
        name = message("undo.fight.healing", "{who}'s healing", who=self.sheet.person)
        self._fights.change(name, partial(rulings.heal, who=self._who, amount=amount, location=location))

    def add_condition(self, condition: Condition) -> None:
        name = message("undo.fight.condition", "{who}'s condition", who=self.sheet.person)
        self._fights.change(name, partial(rulings.add_condition, who=self._who, condition=condition))

    def menu(self) -> list[MenuItem]:
        who = self._who
        open_sheet = partial(self._fights.workspace.revealed.emit, ScreenLink("characters", who))
        hide = partial(rulings.toggle_hidden, who=who)
        items = [
            MenuItem("Open the sheet", open_sheet),
            self._item("Hidden from the players", hide, self._combatant.hidden),
        ]
        alone = MobMenu(self._fights, [who])
        items += alone.of_attendance()
        if not self.sheet.is_object:
            items += [
                *self._automation(),
                *alone.of_foes(),
                SEPARATOR,
                *self.lasting_situations(),
                *self._health(),
            ]
        items += Seats(self._fights, who).by_decree()
        for condition in self.sheet.conditions:
            end = partial(rulings.remove_condition, who=who, name=condition.name)
            items.append(self._item(f"End {condition.name}", end))
        items += [SEPARATOR, *self._order(), MenuItem("Side", items=self._sides())]
        return [*items, self._item("Leave the fight", partial(sides.leave, who=who))]

    def lasting_situations(self) -> tuple[MenuItem, ...]:
        """A tick for each situation that can stay with them from turn to turn."""
        scene = self._scene
        return tuple(
            self._item(
                option.label,
                partial(rulings.toggle_situation, who=self._who, key=option.key, name=option.label),
                option.key in self._combatant.stance.situations,
                option.detail,
            )
            for option in scene.system.lasting_situations(scene.campaign)
        )

    def _automation(self) -> list[MenuItem]:
        rolls = self._combatant.auto_roll
        defends = self._combatant.auto_defend
        if self._scene.system.declares_defences:
            return [
                self._item("The app rolls", self._setting(auto_roll=not rolls), rolls),
                self._item("The app defends", self._setting(auto_defend=not defends), defends),
            ]
        items = [self._item("The app rolls", self._setting(auto_roll=not rolls, auto_defend=False), rolls)]
        if not self._scene.sheets[self._who].is_players:
            plays = self._combatant.is_automatic
            change = self._setting(auto_roll=not plays, auto_defend=not plays)
            items.append(self._item("The app plays them", change, plays))
        return items

    def _health(self) -> list[MenuItem]:
        who = self._who
        stance = self._combatant.stance
        items = [self._item("Stunned", partial(rulings.toggle_stun, who=who), stance.stunned)]
        if (flying := flight.offer(self._scene, who)) and not flying.unavailable:
            toggle = partial(flight.toggle, who=who)
            items.append(self._item("In flight", toggle, is_flying(self.sheet), flying.detail))
        if stance.defences_used:
            items.append(
                self._item("Give back blocks and parries", partial(rulings.restore_defences, who=who))
            )
        now = self._scene.vitals(who).state
        states = tuple(
            self._item(text, partial(rulings.set_state, who=who, state=state), state == now)
            for state, text in _STATES.items()
        )
        return [*items, MenuItem("State", items=states)]

    def _order(self) -> list[MenuItem]:
        who = self._who
        fight = self._scene.fight
        items = []
        if fight.status == "running" and who != fight.acting and self._scene.can_act(who):
            items.append(self._item("Act now", partial(rulings.give_turn, who=who)))
        position = fight.combatants.index(self._combatant)
        for text, place in (("Move up", position - 1), ("Move down", position + 1)):
            if 0 <= place < len(fight.combatants):
                items.append(self._item(text, partial(turn_order.move, who=who, position=place)))
        return items

    def _sides(self) -> tuple[MenuItem, ...]:
        own = self._combatant.side
        items = [self._item(side, self._setting(side=side), side == own) for side in sides_in(self._scene)]
        if own != self.sheet.name:
            items.append(self._item("A side of their own", self._setting(side=self.sheet.name)))
        return tuple(items)

    def _setting(self, **changes: object) -> Callable[[Scene], Scene]:
        return lambda scene: scene.with_combatant(self._who, **changes)

    def _item(
        self, text: str, change: Callable[[Scene], Scene], ticked: bool | None = None, tip: str = ""
    ) -> MenuItem:
        name = message("undo.fight.ruling", "{who}: {ruling:lower}", who=self.sheet.person, ruling=text)
        return MenuItem(text, partial(self._fights.change, name, change), ticked, tip=tip)
