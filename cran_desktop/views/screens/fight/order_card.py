"""The first column of the Fight screen: the menu of fights, the turn order, and holding or skipping a turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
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
from cran_desktop.views.screens.fight.foe_strip import FoeStrip
from cran_desktop.views.screens.fight.order_list import OrderList
from cran_desktop.views.shared.item_menus import add_items

AROUND_NAME = 38  # The switcher's padding and arrow.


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
        self.switcher.setMinimumWidth(scaled(120))
        self.switcher.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list = OrderList()
        self.hold = menu_button(
            "Hold",
            lambda menu: add_items(menu, model.order.hold_menu()),
            tip="Act later in the round, and keep that place.",
        )
        self._skip = button("Skip the turn", model.turn.skip)
        for control in (self.switcher, self.hold, self._skip):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self._turn_buttons = holder(row(self.hold, (self._skip, 1)))
        self.add_above_heading(self.switcher)
        self.body.addWidget(self.list)
        self.foe = FoeStrip(model.order.foes.play)
        self.body.addWidget(self.foe)
        self.body.addWidget(self._turn_buttons)
        self.list.looked_at.connect(model.look_at)
        self.list.picked.connect(self._pick)
        self.list.moved.connect(lambda ids, before: attempt(self, partial(model.order.move, ids, before)))
        self.list.toggled.connect(self._toggle_fold)
        self.list.removed.connect(lambda who: attempt(self, partial(model.order.remove, who)))
        self.list.selection_toggled.connect(model.toggle_selected)
        self.list.side_selected.connect(model.ground.placing.select_side_of)
        self.list.selection_cleared.connect(lambda: model.select(()))
        self.list.dropped.connect(self.done)
        self.list.menu_wanted.connect(self._open_menu)

    def redraw(self, state: OrderState) -> None:
        self.foe.show_state(state.foe)
        self.list.show_rows(state.rows, state.selected)
        around_list = (replace(state, cards=(), rows=(), selected="", foe=None), look())
        if around_list == self._around_list:
            return
        self._around_list = around_list
        self._fight_name = state.fight_name
        self._name_switcher()
        set_tip(self.switcher, f"{state.fight_name}\n{state.fight_notes}".strip())
        self.set_title(state.title)
        self.add.setVisible(state.under_way)
        self._turn_buttons.setVisible(state.running)
        allow(self.hold, state.why_not_hold)
        allow(self._skip, state.why_not_skip)

    def _name_switcher(self) -> None:
        room = self.switcher.width() - scaled(AROUND_NAME)
        name = self.switcher.fontMetrics().elidedText(self._fight_name, Qt.TextElideMode.ElideRight, room)
        self.switcher.setText(literal(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_switcher()

    def _pick(self, who: str) -> None:
        attempt(self, partial(self._model.pick, who))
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
