"""The first column of the Fight screen: the menu of fights, the turn order, and holding or skipping a turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.fight.turn_order import OrderState
from cran_desktop.views.kit import (
    Card,
    Pane,
    allow,
    attempt,
    button,
    holder,
    literal,
    menu_button,
    pop_up_menu,
    row,
    set_tip,
)
from cran_desktop.views.kit.theme import look, scaled
from cran_desktop.views.screens.fight.foe_strip import USUAL_HEIGHT, FoeStrip
from cran_desktop.views.screens.fight.order_list import OrderList
from cran_desktop.views.shared.item_menus import add_items

AROUND_NAME = 38  # The switcher's padding and arrow.
NARROWEST = 196  # At which most names are whole.
AROUND_LIST = 144  # The height of the card's margins, heading and buttons.


class OrderCard(Card, Pane[OrderState]):
    """The turn order with its buttons. `done` is sent when the keyboard can go back to the turn."""

    done = Signal()

    def __init__(
        self, model: FightModel, add_combatants: Callable[[], object], show_notes: Callable[[], object]
    ) -> None:
        self.add = button("+ Add", add_combatants, flat=True, name="Add combatants")
        super().__init__("Turn order", self.add)
        self._model = model
        self._around_list: object = None
        self._fight_name = ""
        self.switcher = menu_button(
            "", lambda menu: add_items(menu, model.fight_menu(show_notes)), name="Fights"
        )
        self.switcher.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list = OrderList()
        self.hold = menu_button(
            "Hold",
            lambda menu: add_items(menu, model.order.hold_menu()),
            tip="Act later in the round, and keep that place.",
        )
        self._skip = button("Skip", model.turn.skip, name="Skip the turn", tip="Skip the turn.")
        self.foe = FoeStrip(model.order.foes.play)
        self._state: OrderState | None = None
        for control in (self.switcher, self.hold, self._skip):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self._turn_buttons = holder(row(self.hold, (self._skip, 1), (self.foe.short_play, 100), spacing=5))
        self.foe.short_play.hide()
        self.add_above_heading(self.switcher)
        self.body.addWidget(self.list)
        self.body.addWidget(self.foe)
        self.body.addWidget(self._turn_buttons)
        self.list.looked_at.connect(model.look_at)
        self.list.clicked_on.connect(partial(self._pass_on, model.click))
        self.list.picked.connect(partial(self._pass_on, model.pick))
        self.list.moved.connect(lambda ids, before: attempt(self, partial(model.order.move, ids, before)))
        self.list.toggled.connect(self._toggle_fold)
        self.list.removed.connect(lambda who: attempt(self, partial(model.order.remove, who)))
        self.list.selection_toggled.connect(model.toggle_selected)
        self.list.side_selected.connect(model.ground.placing.select_side_of)
        self.list.selection_cleared.connect(lambda: model.select(()))
        self.list.dropped.connect(self.done)
        self.list.menu_wanted.connect(self._open_menu)

    def redraw(self, state: OrderState) -> None:
        self._state = state
        self._show_foe(state)
        self.list.show_rows(state.rows, state.selected)
        around_list = (replace(state, cards=(), rows=(), selected="", foe=None), look())
        if around_list == self._around_list:
            return
        self._around_list = around_list
        self.setMinimumWidth(scaled(NARROWEST))
        self._fight_name = state.fight_name
        self._name_switcher()
        set_tip(self.switcher, f"{state.fight_name}\n{state.fight_notes}".strip())
        self.set_title(state.title)
        self.add.setVisible(state.under_way)
        self._turn_buttons.setVisible(state.running)
        allow(self.hold, state.why_not_hold)
        allow(self._skip, state.why_not_skip)

    def _show_foe(self, state: OrderState) -> None:
        """The strip folds rather than make the turn order scroll, and while the card is put away."""
        needed = self.list.least_height_of(state.rows) + scaled(AROUND_LIST + USUAL_HEIGHT)
        self.foe.set_folded(self.isHidden() or needed > self.height())
        self.foe.show_state(state.foe)

    def _name_switcher(self) -> None:
        room = self.switcher.width() - scaled(AROUND_NAME)
        name = self.switcher.fontMetrics().elidedText(self._fight_name, Qt.TextElideMode.ElideRight, room)
        self.switcher.setText(literal(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_switcher()
        self._fit_foe()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_foe()

    def hideEvent(self, event: QHideEvent) -> None:
        self._fit_foe()

    def _fit_foe(self) -> None:
        if self._state:
            self._show_foe(self._state)

    def _pass_on(self, verb: Callable[[str], object], who: str) -> None:
        attempt(self, partial(verb, who))
        self.done.emit()

    def _toggle_fold(self, key: str, by_mouse: bool) -> None:
        self._model.order.toggle_fold(key)
        self._model.changed.emit()
        if by_mouse:
            self.done.emit()

    def _open_menu(self, ids: tuple[str, ...], at: QPoint) -> None:
        def fill(menu: QMenu) -> None:
            model = self._model
            add_items(menu, model.order.fold_menu(ids) if len(ids) > 1 else model.combatant_menu(ids[0]))
            menu.aboutToHide.connect(self.done)

        pop_up_menu(self, fill, at)
