"""The dialog that asks for the terms of a gift, a sale, a split or a payment."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.model.items import MAX_QUANTITY
from cran_desktop.viewmodels.characters.gear.deal_forms import DealForm, Terms
from cran_desktop.views.kit import Dialog, combo, decimal_spin, fill_combo, label, show_value, spin


class DealDialog(Dialog):
    """The dialog for a deal, with only the fields that it needs. Enter makes the deal."""

    def __init__(self, parent: QWidget, deal: DealForm) -> None:
        super().__init__(parent, deal.title)
        self._deal = deal
        self._taker = combo("To")
        fill_combo(self._taker, deal.takers)
        self._count = spin("How many", 1, MAX_QUANTITY)
        show_value(self._count, deal.count or 1)
        self._amount = decimal_spin(deal.amount_caption, 0, 10**12)
        self._is_haggled = False
        self._follow_count()
        self._reason = QLineEdit(placeholderText=deal.reason_hint, maxLength=MAX_NAME)
        self._reason.setAccessibleName("What for")
        self._count.valueChanged.connect(self._follow_count)
        self._amount.valueChanged.connect(self._haggle)

        fields: list[tuple[object, QWidget]] = [
            (deal.takers, self._taker),
            (deal.count, self._count),
            (deal.amount_caption, self._amount),
            (deal.reason_hint, self._reason),
        ]
        asked = [field for is_asked, field in fields if is_asked]
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in asked:
            form.addRow(label(field.accessibleName()), field)
        self.body.addLayout(form)
        if deal.advice:
            self.body.addWidget(label(deal.advice, "muted", wrap=True))
        self.add_buttons(deal.ok_text, self._confirm_terms)
        asked[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_count(self) -> None:
        if not self._is_haggled:
            show_value(self._amount, self._deal.usual_amount(self._count.value()))

    def _haggle(self) -> None:
        self._is_haggled = True

    def _confirm_terms(self) -> None:
        taker = self._taker.currentData() or ""
        self._deal.confirm(Terms(taker, self._count.value(), self._amount.value(), self._reason.text()))
