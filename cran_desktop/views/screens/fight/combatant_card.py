"""The card of one combatant up close: the target of the turn, or whoever the GM looks at."""

import math
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from cran_desktop.rules.interface.health import Vitals
from cran_desktop.viewmodels.fight.close_up import BodyState, CloseUpState
from cran_desktop.viewmodels.fight.option_odds import HEAT_MAPS
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import (
    Card,
    Meter,
    Pane,
    allow,
    attempt,
    button,
    column,
    combo,
    fill_combo,
    flow,
    holder,
    menu_button,
    row,
    set_role,
    set_tip,
)
from cran_desktop.views.kit.layout import GAP
from cran_desktop.views.screens.fight.fact_list import FactList
from cran_desktop.views.screens.fight.group_roll import GroupRollPopover
from cran_desktop.views.screens.fight.room import Room
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.health import show_health
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.rolls import ask_for_dice
from cran_desktop.views.shared.steady import Steady, SteadyLabel
from cran_desktop.views.shared.wound_forms import WoundPopover
from cran_desktop.views.systems import views_of

HEAT_DELAY_MS = 15
_SHOWN = {"": "Wounds", **HEAT_MAPS}
# With more rows than this, a low card gives them the line that says where health runs out.
_ROWS_BESIDE_STAGES = {Room.SCANT: 0, Room.SHORT: 3, Room.ENOUGH: 4}


class _Meter(Meter, Pane[tuple[Vitals, bool]]):
    """Someone's health, and whether its stages are written beneath it or left to the tooltip."""

    def __init__(self) -> None:
        super().__init__("Health")
        self.caption = SteadyLabel("strong")

    def redraw(self, state: tuple[Vitals, bool]) -> None:
        vitals, shows_stages = state
        self.caption.setText(f"{vitals.health} · {vitals.word}")
        show_health(self, vitals, *([(0, vitals.stages)] if shows_stages else []))
        if not shows_stages:
            set_tip(self, vitals.stages)


class CombatantCard(Card, Pane[CloseUpState]):
    """A combatant's body, damage and facts, with the GM's buttons. With several selected, it is the card of all."""

    def __init__(self, model: FightModel) -> None:
        self._more = menu_button("Combatant", self._fill_menu, flat=True, name="Combatant menu")
        super().__init__("", self._more)
        self._model = model
        self._state: CloseUpState | None = None
        self._is_compact = False
        self._has_room_for_figure = True
        self._rows_beside_stages = math.inf
        self._title = SteadyLabel("heading")
        self.heading.hide()
        self.header.insertWidget(0, self._title, 1)
        self.figure = views_of(model.workspace.system.key).body()
        self.figure.picked.connect(self._location_picked)
        self.heat = combo("What the figure shows")
        fill_combo(self.heat, _SHOWN.items())
        set_tip(self.heat, "Turns the figure into a heat map of this attack.")
        self.heat.activated.connect(self._choose_heat)
        # A heat map is a dozen attacks' odds, so it waits until the step has been painted.
        self._heat_timer = QTimer(self, singleShot=True, interval=HEAT_DELAY_MS)
        self._heat_timer.timeout.connect(self._show_heat)
        self._aim_at = button("Make this the target", lambda: model.intention.pick(self.who))
        self._meter = _Meter()
        self.facts = FactList()
        self.hurt = button(
            "Damage…", self._ask_for_damage, tip="A trap, a fall, a blow from outside the fight."
        )
        self.heal = button("Heal…", self._ask_for_healing)
        self.condition = button("Condition…", self._ask_for_condition)
        self.roll = button("Roll…", self._ask_for_roll, tip="The same roll by each, such as to resist a gas.")
        self.to_log = button("Log ›", model.look_away, small=True, name="Back to the log")
        commands = (self.hurt, self.heal, self.condition, self.roll)
        for control in (self._more, self.heat, self._aim_at, self.to_log, *commands):
            # A click leaves the keyboard in the roll, where a wound's health roll is typed next.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._commands = {control: control.text() for control in commands}
        self._lay_out()

    def _lay_out(self) -> None:
        self._figure_grows = bool(self.figure.sizePolicy().expandingDirections() & Qt.Orientation.Vertical)
        self._content = column(self._aim_at, self.heat, (self.figure, 100 if self._figure_grows else 0))
        self._content.addLayout(column(self._meter.caption, self._meter, self.facts, spacing=4))
        self._content.addStretch(1)
        steady = Steady(holder(self._content), scrolls=True)
        steady.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._buttons = holder(flow(*self._commands, self.to_log, spacing=5))
        self.to_log.hide()
        self._details = column((steady, 1), self._buttons, spacing=6)
        self._beside = row((self._details, 3), spacing=4)
        self.body.addLayout(self._beside, 1)

    def set_compact(self, compact: bool, room: Room) -> None:
        """With the ground the figure stands beside the rest, and the heat maps are in the menu.

        One that cannot shrink, such as a block of numbers, does so only where there is room to spare. Where room is
        short the buttons have the card's whole width, and where it is scant the figure is left out. Where it is
        ample, the figure has all its labels.
        """
        wide = room >= Room.SPARE
        self._has_room_for_figure = not compact or room > Room.SCANT
        (self.body if compact and room < Room.ENOUGH else self._details).addWidget(self._buttons)
        self._beside.setSpacing(12 if wide else 4)
        self._is_compact = compact
        self._content.setSpacing(3 if compact else GAP)
        self._rows_beside_stages = _ROWS_BESIDE_STAGES.get(room, math.inf) if compact else math.inf
        self.figure.set_compact(compact and room < Room.AMPLE)
        self.facts.set_dense(compact)
        self._content.removeWidget(self.figure)
        self._beside.removeWidget(self.figure)
        if compact and (self._figure_grows or wide):
            self._beside.insertWidget(0, self.figure, {Room.SPARE: 2, Room.AMPLE: 3}.get(room, 1))
            if not self._figure_grows:
                self._beside.setAlignment(self.figure, Qt.AlignmentFlag.AlignTop)
        else:
            self._content.insertWidget(3 if compact else 2, self.figure, 100 if self._figure_grows else 0)
        for control in (self._more, self._aim_at, *self._commands):
            set_role(control, "small" if compact else "")
        for control, text in self._commands.items():
            control.setText(text.removesuffix("…") if compact else text)
            control.setAccessibleName(text)
        self._keep_buttons_whole()
        self.forget_state()

    def _keep_buttons_whole(self) -> None:
        """A splitter does not know that the buttons wrap, and would cut off their second row."""
        wrapped = self._buttons.heightForWidth(self._buttons.width())
        self._buttons.setMinimumHeight(0 if self._has_room_for_figure else max(0, wrapped))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_buttons_whole()

    @property
    def who(self) -> str:
        """The id of the one who is shown."""
        return self._state.who if self._state else ""

    def redraw(self, state: CloseUpState) -> None:
        self._state = state
        self._title.setText(state.title)
        self.setAccessibleName(state.title)
        self._aim_at.setVisible(state.offers_target)
        self.heat.setVisible(state.offers_heat and not self._is_compact)
        allow(self.heat, state.why_no_heat)
        self.figure.setVisible(state.body is not None and self._has_room_for_figure)
        if state.body:
            self._show_body(state.body)
        for part in (self._meter, self._meter.caption):
            part.setVisible(state.meter is not None)
        if state.meter:
            rows = len(state.facts) + state.offers_target
            self._meter.show_state((state.meter, rows <= self._rows_beside_stages))
        self.facts.show_state(state.facts)
        for control in (self.hurt, self.heal, self.condition):
            control.setVisible(state.can_change)
        self.roll.setVisible(state.can_change and state.is_group)
        self._keep_buttons_whole()

    def _show_body(self, body: BodyState) -> None:
        self.figure.set_chosen(body.aimed_at)
        if body.heat_for is None:
            self.figure.show_sheet(body.campaign, body.sheet)
        else:
            self._heat_timer.start()

    def _choose_heat(self) -> None:
        self._model.show_heat(self.heat.currentData())
        self._show_heat()

    def _show_heat(self) -> None:
        self._heat_timer.stop()
        body = self._state.body if self._state else None
        if body and body.heat_for is not None:
            self.figure.show_sheet(body.campaign, body.sheet, self._model.close_up.heat())

    def _location_picked(self, location: str) -> None:
        if self._state and self._state.aims:
            attempt(self, lambda: self._model.intention.change(location=location))
        elif self._state and self._state.can_change:
            self._ask_for_damage(location)

    def _fill_menu(self, menu: QMenu) -> None:
        state = self._state
        if state and state.offers_heat and self._is_compact:
            shown = self.heat.currentData()
            measures = tuple(
                MenuItem(text, partial(self._take_heat, key), ticked=key == shown)
                for key, text in _SHOWN.items()
            )
            add_items(
                menu, [MenuItem("The figure shows", items=measures, why_not=state.why_no_heat), SEPARATOR]
            )
        add_items(
            menu, self._model.group_menu() if state and state.is_group else self._model.combatant_menu()
        )

    def _take_heat(self, measure: str) -> None:
        self.heat.setCurrentIndex(self.heat.findData(measure))
        self._choose_heat()

    def _ask_for_damage(self, location: str = "") -> None:
        if group := self._model.group():
            form = group.damage_form(partial(ask_for_dice, self.hurt, shows_odds=self._model.shows_odds))
        else:
            form = self._model.rulings().damage_form()
        WoundPopover(self.hurt, form, location).open()

    def _ask_for_healing(self) -> None:
        WoundPopover(self.heal, (self._model.group() or self._model.rulings()).healing_form()).open()

    def _ask_for_condition(self) -> None:
        model = self._model
        group = model.group()
        whom = group.name if group else model.rulings().sheet.name
        ask_for_condition(self.condition, model.workspace, (group or model.rulings()).add_condition, whom)

    def _ask_for_roll(self) -> None:
        if group := self._model.group():
            GroupRollPopover(self.roll, group, self._model.shows_odds).open()
