"""The sheet itself: characteristics on the left, lists in the middle, wounds and attacks on the right."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.sheet.attacks import AttacksCard
from cran_desktop.views.d100.sheet.characteristics import CharacteristicsCard
from cran_desktop.views.d100.sheet.numbers import NumbersCard
from cran_desktop.views.d100.sheet.tabs import TabsCard
from cran_desktop.views.d100.sheet.wounds import WoundsCard
from cran_desktop.views.kit import CARD_GAP, column, holder, row, scrolled, scrolled_page
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.problems import ProblemsCard

# The width from which each page opens out.
_OPENS_OUT = {"gear": 1560, "notes": 1560, "life": 1560, "history": 2100}
_THREE_COLUMNS = 940  # The width that they need. Large text makes any window narrow.
_STACKED_HEIGHT = 470  # Of each of the two rows of cards in a narrow sheet.


class SheetBody(QWidget):
    """The cards of a sheet, in columns, or in rows if it is narrow. It is also the last step of creation."""

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._characteristics = CharacteristicsCard(model)
        self._numbers = NumbersCard(model)
        self._tabs = TabsCard(model)
        self._problems = ProblemsCard(model)
        self._wounds = WoundsCard(model)
        self._attacks = AttacksCard(model)
        opened = self._tabs.opened.card
        self._carried = holder(column((opened("gear"), 1), (opened("life"), 1), spacing=CARD_GAP))
        self._history = opened("history")
        self._lists = holder(
            row((self._tabs, 52), (self._carried, 48), (self._history, 44), spacing=CARD_GAP)
        )
        self._middle_column = column(self._numbers, (self._lists, 1), spacing=CARD_GAP)
        self._middle = holder(self._middle_column)
        self._is_narrow = False
        self._right = scrolled(
            column(self._problems, self._wounds, (self._attacks, 1), (opened("notes"), 1), spacing=CARD_GAP)
        )
        # By shares alone, so that larger text does not squeeze the middle out.
        for part in (self._characteristics, self._middle, self._right):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._across = row(
            (self._characteristics, 23), (self._middle, 58), (self._right, 30), spacing=CARD_GAP
        )
        self._down = column((self._across, 1), spacing=CARD_GAP)
        self.setLayout(column(scrolled_page(self._down)))

    def _stack(self, is_narrow: bool) -> None:
        """Narrow, the numbers go above the two outer columns, and the lists beneath them."""
        self._is_narrow = is_narrow
        place = self._down if is_narrow else self._middle_column
        place.insertWidget(0, self._numbers)
        place.addWidget(self._lists, 1)
        self._middle.setVisible(not is_narrow)
        for part in (self._right, self._lists):
            part.setMinimumHeight(scaled(_STACKED_HEIGHT) if is_narrow else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < scaled(_THREE_COLUMNS)
        if is_narrow != self._is_narrow:
            self._stack(is_narrow)
        keys = tuple(key for key, width in _OPENS_OUT.items() if self.width() >= scaled(width))
        if keys != self._tabs.part.room_for:
            self._tabs.part.room_for = keys
            self._across.setStretch(1, 58 + 36 * sum(key in keys for key in ("gear", "history")))
            self.refresh()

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
        self._carried.setVisible(not self._tabs.opened.card("gear").isHidden())
        self._right.setMinimumWidth(self._right.minimumSizeHint().width())
