"""The sheet itself: characteristics on the left, lists in the middle, wounds and attacks on the right."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.sheet.attacks import AttacksCard
from cran_desktop.views.d100.sheet.characteristics import CharacteristicsCard
from cran_desktop.views.d100.sheet.numbers import NumbersCard
from cran_desktop.views.d100.sheet.tabs import TabsCard
from cran_desktop.views.d100.sheet.wounds import WoundsCard
from cran_desktop.views.kit import CARD_GAP, column, holder, row, scrolled
from cran_desktop.views.shared.sheet.problems import ProblemsCard


class SheetBody(QWidget):
    """The cards of a sheet, in three columns. It is also the last step of creation."""

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._characteristics = CharacteristicsCard(model)
        self._numbers = NumbersCard(model)
        self._tabs = TabsCard(model)
        self._problems = ProblemsCard(model)
        self._wounds = WoundsCard(model)
        self._attacks = AttacksCard(model)
        middle = holder(column(self._numbers, (self._tabs, 1), spacing=CARD_GAP))
        self._right = scrolled(column(self._problems, self._wounds, (self._attacks, 1), spacing=CARD_GAP))
        # By shares alone, so that larger text does not squeeze the middle out.
        for part in (self._characteristics, middle, self._right):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setLayout(row((self._characteristics, 23), (middle, 58), (self._right, 30), spacing=CARD_GAP))

    @property
    def first_stop(self) -> QWidget:
        return self._tabs.first_stop

    def refresh(self) -> None:
        for card in (
            self._characteristics,
            self._numbers,
            self._tabs,
            self._problems,
            self._wounds,
            self._attacks,
        ):
            card.refresh()
        self._right.setMinimumWidth(self._right.minimumSizeHint().width())
