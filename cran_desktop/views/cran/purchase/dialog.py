"""Buying skills: a basket of levels, paid for in one step."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.entries import Learnable
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.cran.purchase.detail import SkillDetail
from cran_desktop.views.cran.purchase.table import SkillTable, row_of
from cran_desktop.views.cran.skill_types import SKILL_TYPES
from cran_desktop.views.kit import (
    ENTER,
    Chips,
    Dialog,
    ElidedLabel,
    SearchBox,
    SearchList,
    allow,
    announce,
    label,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled


class _SkillSearch(SearchBox):
    """+ and − go to the chosen skill, unless the − is a hyphen in what is being typed."""

    def __init__(self, table: SkillTable) -> None:
        super().__init__("Search skills")
        self._table = table
        self._typing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "+" or (event.text() == "-" and not self._typing):
            self._typing = False
            self._table.keyPressEvent(event)
            self.selectAll()
        else:
            self._typing = event.text().isalnum()
            super().keyPressEvent(event)


class PurchaseDialog(Dialog):
    """Nothing is stored until the purchase is made."""

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        campaign = model.campaign
        sheet = model.sheet
        super().__init__(parent, f"Buy skills for {sheet.name}")
        self.basket = Basket(campaign, sheet)
        known = [skill for one in sheet.skills if (skill := campaign.find(Learnable, one))]
        self._skills = {
            one.id: one
            for one in (
                *sorted(known, key=lambda one: -sheet.skills[one.id]),
                *sorted(campaign.offered(Learnable), key=lambda one: list(SKILL_TYPES).index(one.kind)),
            )
        }
        self._sum = label(role="muted")
        self._left = label(role="big")
        self._contents = ElidedLabel(role="muted")
        self.table = SkillTable()
        self.search = _SkillSearch(self.table)
        self._types = Chips("Type of skill")
        self._types.set_options(
            [("", "All"), *((kind, word.capitalize()) for kind, word in SKILL_TYPES.items())], ""
        )
        self.detail = SkillDetail(
            lambda step: self._step(self.table.chosen_key(), step), model.preferences.shows_odds
        )
        policy = self.detail.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.detail.setSizePolicy(policy)
        self.header.addWidget(self._sum)
        self.header.addWidget(self._left)
        self._list = SearchList(self.search, self.table, ranks=False)
        self._list.tools.addWidget(self._types)
        self.body.addLayout(row((self._list, 5), (self.detail, 4), spacing=22))
        self.footer.insertWidget(0, self._contents, 100)
        self.add_buttons("Spend", lambda: model.buy_skills(self.basket))
        self._types.chosen.connect(self._filter)
        self._list.chosen.connect(self._show_chosen)
        self.table.stepped.connect(self._step)
        QWidget.setTabOrder(self.search, self.table)
        self._refresh()
        self.resize(parent.window().size().boundedTo(QSize(scaled(960), scaled(620))))
        self.search.setFocus()

    def _step(self, skill: str, step: int) -> None:
        try:
            self.basket = self.basket.stepped(skill, step)
        except Refusal as refusal:
            self._contents.setText(str(refusal))
            set_role(self._contents, "harm")
        else:
            self._refresh()
        announce(self, f"{self._contents.text()} {self._left.text()}")

    def _filter(self) -> None:
        self._refresh()
        self.table.scrollTo(self.table.currentIndex())

    def _refresh(self) -> None:
        kind = self._types.chosen_key()
        self._list.set_rows(
            row_of(self.basket, one) for one in self._skills.values() if kind in ("", one.kind)
        )
        self._show_chosen()
        self._show_basket()

    def _show_chosen(self) -> None:
        skill = self._skills.get(self.table.chosen_key())
        self.detail.setVisible(skill is not None)
        if skill:
            self.detail.show_skill(self.basket, skill)

    def _show_basket(self) -> None:
        basket = self.basket
        cost = self.basket.cost
        if points.has_budgets(basket.character):
            purchase = f"− {cost:,} in this purchase" if cost >= 0 else f"+ {-cost:,} sold back"
            self._sum.setText(f"{plain(basket.left + cost)} exp unspent {purchase} =")
            self._left.setText(f"{plain(basket.left)} left")
            self.ok.setText(f"Spend {cost:,} exp" if cost >= 0 else f"Take back {-cost:,} exp")
        else:
            self._sum.setText("A foe pays nothing")
            self.ok.setText("Set the levels")
        contents = (
            f"{self._skills[one].name} {signed(level - basket.owned(one))} ({plain(basket.cost_of(one))} exp)"
            for one, level in basket.levels.items()
        )
        self._contents.setText(
            ", ".join(contents) or "Click + beside a skill, or choose one and press + or −."
        )
        set_role(self._contents, "muted")
        allow(self.ok, "" if basket.levels else "Nothing is in the basket yet.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the search goes to what was found, rather than pay."""
        if self.search.hasFocus() and event.key() in ENTER:
            self.table.setFocus()
        else:
            super().keyPressEvent(event)
