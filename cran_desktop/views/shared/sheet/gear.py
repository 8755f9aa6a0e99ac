"""The base of each system's Gear page."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.gear import GearList, GearState
from cran_desktop.views.kit import SimpleTable, attempt, decimal_spin, holder, label, row, show_value, spin
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane

Controls = TypeVar("Controls")


class BaseGearPage(QWidget, SheetPane[GearState[Controls]]):
    """The table of items, the money and the chosen item's quantity. Delete removes that item.

    A subclass lays these out with its own controls, and fills those in `show_controls`.
    """

    part: GearList[Any, Any, Controls]
    chooses_last = False  # Whether the last item is chosen whenever no other is.

    def __init__(self, gear: GearList[Any, Any, Controls], table: SimpleTable, quantity_name: str) -> None:
        super().__init__()
        self.part = gear
        self.table = table
        self.table.chosen.connect(self._show_chosen)
        self.quantity = spin(quantity_name, 0, 1_000_000)
        self.quantity.valueChanged.connect(self._counted)
        self._money = decimal_spin("Money", -(10**12), 10**12, running_total=True)
        self._money.setFixedWidth(scaled(96))
        self._money.valueChanged.connect(self._money_typed)
        self.purse = holder(row(label("Money", "muted"), self._money))

    def show_controls(self, controls: Controls | None) -> None:
        """Fills the controls for the chosen item, or for none."""
        raise NotImplementedError

    def on_item(self, verb: Callable[[str], object]) -> Callable[[], object]:
        """A verb that takes an item's id, as a command for whichever item is chosen."""
        return lambda: verb(self.table.chosen_key())

    def redraw(self, state: GearState[Controls]) -> None:
        self._controls = state.items.details
        self.table.set_rows(state.items.rows)
        if self.chooses_last and state.items.rows and not self.table.chosen_key():
            self.table.choose(state.items.rows[-1].key)
        show_value(self._money, state.money)
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.show_controls(self._controls.get(self.table.chosen_key()))

    def _counted(self, quantity: int) -> None:
        self.submit(lambda: self.part.set_quantity(self.table.chosen_key(), quantity))

    def _money_typed(self, amount: float) -> None:
        self.submit(lambda: self.part.set_money(amount))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete) and self.table.chosen_key():
            attempt(self, self.on_item(self.part.remove))
        else:
            super().keyPressEvent(event)
