"""Parts of a sheet that are the same in every system. Each takes the sheet's model, and has `refresh()`."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.sheet import HistoryLine
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import (
    BoundText,
    ElidedLabel,
    Row,
    SimpleTable,
    attempt,
    button,
    clear,
    column,
    decimal_spin,
    label,
    row,
    set_tip,
    show_value,
)
from cran_desktop.views.kit.theme import scaled


class Notes(BoundText):
    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__("Notes", partial(model.set_field, "notes"), "Background, debts, friends, secrets…")
        self._model = model

    def refresh(self) -> None:
        self.show_text(self._model.sheet.notes, self._model.id)


class Money(QWidget):
    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__()
        self._model = model
        self.amount = decimal_spin("Money", -(10**12), 10**12, running_total=True)
        self.amount.setFixedWidth(scaled(96))
        self.amount.valueChanged.connect(self._typed)
        self.setLayout(row(label("Money", "muted"), self.amount))

    def _typed(self, amount: float) -> None:
        if not attempt(self, lambda: self._model.set_field("money", amount)):
            self.refresh()

    def refresh(self) -> None:
        show_value(self.amount, self._model.sheet.money)


class HistoryList(SimpleTable):
    """The sheet's deeds, newest first. Override `deeds` to add lines that a system works out."""

    def __init__(self, model: SheetModel[Any]) -> None:
        empty = "Points gained and spent will be listed here."
        super().__init__(
            "History", ["Date", "What happened", "Points"], stretch=1, right=[2], empty_text=empty
        )
        self.sheet_model = model

    def deeds(self) -> tuple[HistoryLine, ...]:
        history: tuple[HistoryLine, ...] = self.sheet_model.sheet.history
        return history

    def refresh(self) -> None:
        self.set_rows(
            Row(
                deed.id,
                [deed.date, deed.text, f"{signed(deed.points)} {deed.unit}" if deed.points else ""],
                tones={0: "muted", 2: "good" if deed.points > 0 else "text"},
            )
            for deed in reversed(self.deeds())
        )


class Conditions(QWidget):
    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__()
        self._model = model
        self._shown: tuple[Condition, ...] = ()
        self._list = column(spacing=2)
        self.setLayout(self._list)

    def refresh(self) -> None:
        conditions = self._model.sheet.conditions
        if conditions == self._shown:
            return
        self._shown = conditions
        clear(self._list)
        for one in conditions:
            name = ElidedLabel(one.name, "strong")
            set_tip(name, "\n".join([one.name, *map(str, one.effects)]))
            end = button(
                "×",
                partial(self._model.remove_condition, one.name),
                small=True,
                flat=True,
                name=f"End {one.name}",
                tip="End it now",
            )
            self._list.addLayout(row((name, 1), label(one.time_left, "small"), end))
