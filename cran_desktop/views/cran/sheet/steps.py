"""The pages for the first three steps of creation. The last step is the sheet itself."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.catalogue import Offer
from cran_desktop.viewmodels.cran.purchase.basket import FirstSkills, PurchaseState
from cran_desktop.viewmodels.cran.sheet.abilities import AbilityCatalogue
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.steps import AttributeCosts
from cran_desktop.views.cran.purchase.picker import SkillPicker
from cran_desktop.views.cran.sheet.abilities import AbilitiesCard
from cran_desktop.views.cran.sheet.attributes import AttributesCard
from cran_desktop.views.cran.sheet.numbers import NumbersCard
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    Chips,
    ElidedLabel,
    SearchBox,
    SearchList,
    SimpleTable,
    announce,
    button,
    column,
    guarded,
    label,
    row,
    set_role,
    stack,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.catalogue import NOTHING
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button

NARROW = 900  # Large text makes any window so.


class AttributesStep(QWidget):
    """The attributes with what each is for, beside their prices and under the numbers that they give."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._costs = AttributeCosts(model)
        self._numbers = NumbersCard(model)
        self._attributes = AttributesCard(model, explained=True)
        self._table = SimpleTable("Chp for each score", ["Score", "ST, AG, IQ", "The others"], right=[1, 2])
        prices = Card("Chp for each score")
        prices.body.addWidget(self._table)
        self._prices = prices
        self._cards = row((self._attributes, 11), (prices, 4), spacing=CARD_GAP)
        self.setLayout(column(self._numbers, (self._cards, 1), spacing=CARD_GAP))
        self.first_stop = self._attributes.first_stop

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < scaled(NARROW)
        stack(self._numbers.halves, is_narrow)
        stack(self._cards, is_narrow)
        self._prices.setMinimumHeight(scaled(260) if is_narrow else 0)
        self._attributes.setMinimumHeight(scaled(380) if is_narrow else 0)

    def refresh(self) -> None:
        self._numbers.refresh()
        self._attributes.refresh()
        self._table.set_rows(self._costs.state())


class AbilitiesStep(QWidget, SheetPane[Offer]):
    """The campaign's special abilities, beside those that the character has. Enter adds or removes one."""

    part: AbilityCatalogue

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = catalogue = AbilityCatalogue(model)
        self._own = AbilitiesCard(model, can_add=False)
        self.table = SimpleTable(
            "Special abilities on offer",
            catalogue.headers,
            right=catalogue.number_columns,
            sortable=True,
            empty_text=NOTHING,
        )
        self.first_stop = SearchBox("Search special abilities")
        self._kinds = Chips("Kind")
        self._kinds.set_options(catalogue.kinds, "")
        self._list = SearchList(self.first_stop, self.table, ranks=False)
        self._list.tools.addWidget(self._kinds)
        self._about = label(wrap=True)
        self._status = label(role="muted", wrap=True)
        self._take = button("", self._add_or_remove, primary=True, name="Add or remove")

        offered = Card("Choose advantages, and disadvantages to pay for them")
        offered.body.addWidget(self._list, 1)
        offered.body.addLayout(row((self._about, 1), self._take))
        self._own.body.addWidget(self._status)
        self.setLayout(row((offered, 11), (self._own, 4), spacing=CARD_GAP))
        self._kinds.chosen.connect(self._narrow)
        self._list.chosen.connect(self._show_chosen)
        self._list.opened.connect(guarded(self, self._add_or_remove))

    def refresh(self) -> None:
        self._own.refresh()
        self._list.set_rows(self.part.rows(self._kinds.chosen_key()))
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.part.choose(self.table.chosen_key())
        super().refresh()

    def redraw(self, state: Offer) -> None:
        self._about.setText(state.about)
        self._status.setText(state.status)
        show_button(self._take, state.take)

    def _narrow(self) -> None:
        self.table.choose("")
        self.refresh()

    def _add_or_remove(self) -> None:
        self.part.take()
        self.first_stop.selectAll()


class SkillsStep(Card, SheetPane[PurchaseState]):
    """The campaign's skills, each level of which is paid for, or sold back, at once."""

    part: FirstSkills

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = FirstSkills(model)
        self.picker = SkillPicker(self.part)
        self.first_stop = self.picker.search
        self._hint = ElidedLabel(role="muted")
        self.body.addWidget(self.picker, 1)
        self.body.addLayout(row((self._hint, 1), self.picker.plan))
        self.picker.stepped.connect(self._stepped)
        self.picker.narrowed.connect(self.refresh)

    def refresh(self) -> None:
        self.part.follow_sheet()
        super().refresh()
        self.picker.show_chosen()

    def redraw(self, state: PurchaseState) -> None:
        self.picker.list.set_rows(state.rows)
        self._hint.setText(state.contents)
        set_role(self._hint, "harm" if state.is_refused else "muted")

    def _stepped(self) -> None:
        self.refresh()
        state = self.part.state()
        announce(self, state.contents if state.is_refused else state.left)
