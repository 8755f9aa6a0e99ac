"""The one form for damage and healing that are dealt out directly, in a fight or on a sheet."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.viewmodels.shared.wound_form import EVERYWHERE, WoundForm, WoundFormState
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    Pane,
    Popover,
    allow,
    button,
    check,
    combo,
    fill_combo,
    label,
    row,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled


class WoundPopover(Popover, Pane[WoundFormState]):
    """A WoundForm beside its anchor, starting at a `location`. Enter deals the damage, or else heals."""

    def __init__(
        self, anchor: QWidget, form: WoundForm, location: str = "", *, ignores_armour: bool = False
    ) -> None:
        super().__init__(anchor, form.title)
        self._form = form
        self.amount = QLineEdit(placeholderText="A number, or dice such as 2d6+1")
        self.amount.setAccessibleName("Amount")
        self.amount.setMinimumWidth(scaled(260))
        self._where = combo("Location")
        fill_combo(self._where, form.locations, location)
        self._where.currentIndexChanged.connect(self._show_location)
        self._summary = label(role="small")
        self._damage_type = QLineEdit(placeholderText="Type, such as fire (optional)")
        self._damage_type.setAccessibleName("Type of damage")
        self._ignores_armour = check("Ignores armour")
        self._ignores_armour.setChecked(ignores_armour)
        self._ruined = check("Permanently injured", self._mark_ruined)
        self._deal = button("Deal damage", self._deal_damage, primary=True, tip="Enter")
        self._heal = button("Heal", lambda: self._heal_at(self._location), primary=not form.deals)
        self._heal_everywhere = button(
            "Heal everywhere",
            lambda: self._heal_at(EVERYWHERE),
            tip="In each location and in general damage.",
        )
        self._lay_out()
        self._show_location()

    def _lay_out(self) -> None:
        form = self._form
        has_locations = bool(form.locations)
        fields = (
            self.amount,
            self._where,
            self._summary,
            self._damage_type,
            self._ignores_armour,
            self._ruined,
        )
        for field in fields:
            self.body.addWidget(field)
        self.body.addLayout(row(STRETCH, self._heal_everywhere, self._heal, self._deal, spacing=6))
        self._where.setVisible(has_locations)
        self._damage_type.setVisible(form.deals and has_locations)
        self._ignores_armour.setVisible(form.deals)
        self._deal.setVisible(form.deals)
        self._heal.setVisible(form.heals)
        self._heal_everywhere.setVisible(form.heals and form.deals and has_locations)

    @property
    def _location(self) -> str:
        return self._where.currentData() or ""

    def _show_location(self) -> None:
        self.show_state(self._form.state(self._location))

    def redraw(self, state: WoundFormState) -> None:
        self._summary.setText(state.summary)
        set_tip(self._summary, state.armour)
        allow(self._heal, state.why_not_heal)
        allow(self._heal_everywhere, state.why_not_heal_everywhere)
        self._ruined.setVisible(state.ruined is not None)
        self._ruined.setChecked(bool(state.ruined))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self._form.deals:
            self._deal.click()
        else:
            self._heal.click()

    def _deal_damage(self) -> None:
        harm = self._form.harm(
            self.amount.text(), self._location, self._damage_type.text(), self._ignores_armour.isChecked()
        )
        # First, since the wound may open a popover of its own to ask for a roll.
        self.close()
        self._form.deal(harm)

    def _heal_at(self, location: str) -> None:
        self._form.heal(self.amount.text(), location)
        self.close()

    def _mark_ruined(self, ruined: bool) -> None:
        self._form.mark_ruined(self._location, ruined)
        self.close()
