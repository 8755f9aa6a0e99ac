"""The sheet itself: where its cards stand."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.sheet.abilities import AbilitiesCard
from cran_desktop.views.cran.sheet.attributes import AttributesCard
from cran_desktop.views.cran.sheet.numbers import NumbersCard
from cran_desktop.views.cran.sheet.skills import SkillsCard
from cran_desktop.views.cran.sheet.tabs import TabsCard
from cran_desktop.views.cran.sheet.wounds import WoundsCard
from cran_desktop.views.kit import CARD_GAP, column, holder, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.problems import ProblemsCard


def stack(box: QBoxLayout, is_stacked: bool) -> None:
    """Turns a row into a column, or back."""
    box.setDirection(QBoxLayout.Direction.TopToBottom if is_stacked else QBoxLayout.Direction.LeftToRight)


class SheetBody(QWidget):
    """The cards of a sheet, in up to three columns. It is also the last step of creation."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self._numbers = NumbersCard(model)
        self._problems = ProblemsCard(model)
        self._attributes = AttributesCard(model)
        self._abilities = AbilitiesCard(model)
        self._skills = SkillsCard(model)
        self.tabs = TabsCard(model)
        self.wounds = WoundsCard(model)

        self._innate = holder(column(self._attributes, (self._abilities, 1), spacing=CARD_GAP))
        learned = column(self._skills, (self.tabs, 1), spacing=CARD_GAP)
        self._inner = row((self._innate, 1), (learned, 2), spacing=CARD_GAP)
        main = column(self._numbers, (self._inner, 1), spacing=CARD_GAP)
        side = column(self._problems, (self.wounds, 1), spacing=CARD_GAP)
        self._outer = row((main, 11), (side, 4), spacing=CARD_GAP)
        self.setLayout(self._outer)

    @property
    def first_stop(self) -> QWidget:
        return self.tabs.first_stop

    def refresh(self) -> None:
        for part in (self._innate, self._skills):
            part.setVisible(not self._model.sheet.is_object)
        cards = (self._numbers, self._attributes, self._abilities, self._skills, self.tabs, self._problems)
        for card in (*cards, self.wounds):
            card.refresh()

    def use_columns(self, columns: int) -> None:
        stack(self._outer, columns < 3)
        stack(self._inner, columns < 2)
        stack(self._numbers.halves, columns < 2)
        self.tabs.setMinimumHeight(scaled(300) if columns < 3 else 0)
        # In three columns the figure gives way to the steps and the problems, so that a laptop need not scroll.
        self.wounds.figure.setMinimumHeight(scaled(340 if columns < 3 else 180))
