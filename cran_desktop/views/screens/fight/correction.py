"""The form that corrects a line of the log."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.model.impact import Blow
from cran_desktop.viewmodels.fight.correcting import Correcting, Entries, TypedBlow
from cran_desktop.views.kit import (
    ENTER,
    Popover,
    allow,
    button,
    check,
    column,
    combo,
    divider,
    fill_combo,
    label,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.rolls import ask_for_dice

_WIDTH = 400
_WHAT_STAYS = "Turns taken or lost since stay so, as does gear that was spent or broken."


class _BlowRow(QWidget):
    """The amount of one hit or healing, and where a hit lands."""

    def __init__(self, model: Correcting, blow: Blow) -> None:
        super().__init__()
        self._model = model
        self._blow = blow
        heals = blow.kind == "healing"
        name = "Healing" if heals else f"{blow.damage_type} damage".strip().capitalize()
        self.amount = QLineEdit(placeholderText=blow.dice or "A number, or dice", maxLength=60)
        self.amount.setAccessibleName(name)
        self.where = combo("Location")
        fill_combo(self.where, model.locations, blow.location)
        self.before_armour = check("Armour is still to come off")
        self.setLayout(column(row(label(name), (self.amount, 1), self.where), self.before_armour, spacing=6))
        self._has_locations = bool(model.locations) and not heals
        self.where.setVisible(self._has_locations)
        self.before_armour.setVisible(not heals)
        self._offer()
        self.where.currentIndexChanged.connect(self._offer)

    @property
    def typed(self) -> TypedBlow:
        location = self.where.currentData() if self._has_locations else self._blow.location
        return TypedBlow(self.amount.text(), location, self.before_armour.isChecked())

    def _offer(self) -> None:
        if not self.amount.isModified():
            offered = self._model.aimed_at(self._blow, self.typed.location)
            self.amount.setText(offered.amount)
            self.before_armour.setChecked(offered.before_armour)


class CorrectionPopover(Popover):
    """The line, what it should have said, and what would follow. Enter makes the correction."""

    def __init__(self, anchor: QWidget, model: Correcting, shows_odds: bool) -> None:
        super().__init__(anchor, f"Correct what befell {model.name}")
        self._anchor = anchor
        self._model = model
        self._shows_odds = shows_odds
        self._lands = check("It hits")
        self._lands.setChecked(True)
        self._rows = [_BlowRow(model, blow) for blow in model.blows]
        self._conditions = {name: check(f"{name} takes hold") for name in model.conditions}
        self._preview = label(wrap=True)
        self._go = button("Correct", self._correct, primary=True, tip="Enter")
        self.setFixedWidth(scaled(_WIDTH))
        quoted = label(model.written.line.text, "muted", wrap=True)
        for widget in (
            quoted,
            self._lands,
            *self._rows,
            *self._conditions.values(),
            divider(),
            self._preview,
        ):
            self.body.addWidget(widget)
        self.body.addLayout(row((label(_WHAT_STAYS, "small", wrap=True), 1), self._go))
        self._lands.setVisible(model.can_miss)
        for tick in (self._lands, *self._conditions.values()):
            tick.setChecked(True)
            tick.toggled.connect(self._show_preview)
        for one in self._rows:
            one.amount.textChanged.connect(self._show_preview)
            one.where.currentIndexChanged.connect(self._show_preview)
            one.before_armour.toggled.connect(self._show_preview)
        self._show_preview()

    def open(self) -> None:
        super().open()
        if self._rows:
            self._rows[0].amount.setFocus()
            self._rows[0].amount.selectAll()

    def _entries(self) -> Entries:
        without = frozenset(name for name, tick in self._conditions.items() if not tick.isChecked())
        return Entries(self._lands.isChecked(), tuple(one.typed for one in self._rows), without)

    def _show_preview(self) -> None:
        for widget in (*self._rows, *self._conditions.values()):
            widget.setEnabled(self._lands.isChecked())
        preview = self._model.preview(self._entries())
        self._preview.setText(preview.why_not or preview.text)
        set_role(self._preview, "muted" if preview.why_not else "")
        allow(self._go, preview.why_not)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._go.click()
        else:
            super().keyPressEvent(event)

    def _correct(self) -> None:
        rolling = self._model.rolling(self._entries())
        # First, since the wound may open a popover of its own to ask for a roll.
        self.close()
        ask_for_dice(self._anchor, rolling, self._shows_odds)
