"""The Fight screen without its widgets: a state for each pane, and the view-models that hold their verbs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.viewmodels.fight.close_up import CloseUp, CloseUpState
from cran_desktop.viewmodels.fight.fight_menu import fight_menu
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.ground.model import FightGround, FightGroundState
from cran_desktop.viewmodels.fight.group import Group
from cran_desktop.viewmodels.fight.intention import Intention
from cran_desktop.viewmodels.fight.preparation import Preparation, PreparationState
from cran_desktop.viewmodels.fight.rulings import Rulings
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.fight.turn_order import OrderState, TurnOrder
from cran_desktop.viewmodels.fight.turn_state import TurnState, turn_state
from cran_desktop.viewmodels.fight.victims import Victims
from cran_desktop.viewmodels.log.reader import LogReader, LogState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.viewmodels.shared.prompting import Prompting
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class FightState:
    """All that the screen shows of one fight. Its middle is the turn, or else the preparation."""

    fight_id: str
    order: OrderState
    middle: TurnState | PreparationState
    close_up: CloseUpState | None
    log: LogState
    ground: FightGroundState | None


class FightModel(QObject):
    """The screen's view-model. Call `reload` after every step, and then show the `state`.

    `changed` is sent when the state has changed with no step, and then `replanned` if the intention did.
    """

    changed = Signal()
    replanned = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = workspace
        self._preferences = preferences
        self.fights = Fights(workspace)
        self.turn = Turn(self.fights)
        self.order = TurnOrder(self.fights, self.turn)
        self.intention = Intention(self.fights, self.turn, self._replan)
        self.prompting = Prompting(self.turn)
        self.close_up = CloseUp(self.turn)
        self.preparation = Preparation(self.fights)
        self.log = LogReader(workspace)
        self.victims = Victims(self.turn, preferences, self)
        self.victims.found.connect(self.changed)
        self.ground = FightGround(self.fights, self.turn, self.victims, preferences, self.pick, self.look_at)
        self.ground.changed.connect(self.changed)

    def reload(self) -> None:
        """Reads the open fight as it is now."""
        self.fights.reload()
        self.workspace.fight_in_view = self.fights.open_id
        if scene := self.fights.scene:
            self.turn.reload()
            self.ground.follow()
            people = sorted(((one.id, one.name) for one in scene.sheets.values()), key=lambda one: one[1])
            self.log.select(LogFilter(fight=scene.fight.id), scene.fight.name, people)
        else:
            self.ground.places.stop()
            self.victims.stop()

    def state(self) -> FightState | None:
        """None while the campaign has no fight."""
        scene = self.fights.scene
        if scene is None:
            return None
        shows_odds = self._preferences.shows_odds
        self.victims.follow()
        caught = self.victims.rows()
        plays = scene.fight.status == "running" or self.turn.asking is not None
        selected = self.ground.placing.selected
        return FightState(
            fight_id=scene.fight.id,
            order=self.order.state(self.close_up.who, selected),
            middle=turn_state(self.turn, shows_odds, caught) if plays else self.preparation.state(shows_odds),
            close_up=self.close_up.state_of_group(selected)
            if len(selected) > 1
            else self.close_up.state(shows_odds),
            log=self.log.state(),
            ground=self.ground.state(),
        )

    def open_fight(self, fight_id: str) -> None:
        if fight_id != self.fights.open_id:
            self.fights.open_id = fight_id
            self.reload()
            self.changed.emit()

    def look_at(self, who: str) -> None:
        self.close_up.look_at(who)
        self.changed.emit()

    def look_closer(self) -> None:
        """Looks at whomever the close-up is about."""
        self.look_at(self.close_up.who)

    def look_away(self) -> None:
        """Ends the look at someone, and any selection."""
        if self.ground.placing.selected:
            self.select(())
        self.look_at("")

    def click(self, who: str) -> None:
        """Looks at someone. Only an area with no positions takes a click as its own, to tick them."""
        if self.turn.area_context and not self.turn.scene.on_ground:
            self.pick(who)
            return
        if self.ground.placing.selected:
            self.select(())
        self.look_at(who)

    def pick(self, who: str) -> None:
        """Makes someone the target if the turn can take them as that, and else looks at them."""
        if self.ground.placing.selected:
            self.select(())
        if self.turn.takes_as_target(who):
            self.intention.pick(who)
        else:
            self.look_at(who)

    def select(self, ids: Iterable[str]) -> None:
        """Makes some the selection, in the turn order and on the ground."""
        self.ground.placing.select(ids)
        self._look_at_the_one_selected()

    def toggle_selected(self, ids: Iterable[str]) -> None:
        self.ground.placing.toggle(*ids)
        self._look_at_the_one_selected()

    def _look_at_the_one_selected(self) -> None:
        """So that the card's buttons are for whoever is selected, however few are left."""
        if len(self.ground.placing.selected) == 1:
            self.look_at(self.ground.placing.selected[0])

    def group(self) -> Group | None:
        """The GM's commands on all who are selected, if several are."""
        selected = self.ground.placing.selected
        return Group(self.fights, selected, self.select) if len(selected) > 1 else None

    @property
    def shows_odds(self) -> bool:
        return self._preferences.shows_odds

    def show_heat(self, measure: str) -> None:
        """Turns the body into a heat map of a key of HEAT_MAPS, or with "" back to wounds."""
        self.close_up.measure = measure
        self.changed.emit()

    def rulings(self, who: str = "") -> Rulings:
        """The GM's commands on someone, by default whoever is shown up close."""
        return Rulings(self.fights, who or self.close_up.who)

    def combatant_menu(self, who: str = "") -> list[MenuItem]:
        """The menu of someone's card and token, by default of whoever is shown up close."""
        who = who or self.close_up.who
        items = self.rulings(who).menu()
        if self.turn.scene.on_ground:
            return [*self.ground.menus.of_combatant(who), SEPARATOR, *items]
        return [MenuItem("Select their whole side", partial(self.ground.placing.select_side_of, who)), *items]

    def group_menu(self) -> list[MenuItem]:
        """The menu of the card of several who are selected."""
        selected = self.ground.placing.selected
        return [
            MenuItem("Select nobody", partial(self.select, ())),
            SEPARATOR,
            *self.order.fold_menu(selected),
        ]

    def fight_menu(self, show_notes: Callable[[], object]) -> list[MenuItem]:
        return fight_menu(self.fights, self.open_fight, show_notes, self.ground.map.switches())

    def go_on(self) -> None:
        """Starts or resumes the fight, ends it once it is decided, or plays the automatic foes."""
        scene = self.fights.scene
        if scene is None:
            return
        if scene.fight.status in ("prepared", "paused"):
            self.preparation.go_on()
        elif scene.fight.status == "running" and turn_order.is_decided(scene):
            self.fights.finish()
        elif self.order.foes.are_automatic:
            self.order.foes.play()

    def _replan(self) -> None:
        self.close_up.look_at("")
        self.turn.reload()
        self.ground.follow()
        self.changed.emit()
        self.replanned.emit()
