"""The sheet itself: where its cards stand."""

from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.steps import SheetSteps
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.sheet.abilities import AbilitiesCard
from cran_desktop.views.cran.sheet.attributes import AttributesCard
from cran_desktop.views.cran.sheet.numbers import NumbersCard
from cran_desktop.views.cran.sheet.skills import SkillsCard
from cran_desktop.views.cran.sheet.tabs import TabsCard
from cran_desktop.views.cran.sheet.wounds import WoundsCard
from cran_desktop.views.kit import CARD_GAP, column, holder, row, stack
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.problems import ProblemsCard

# The pages that open out, by the number of columns.
_OPENED_OUT = {4: ("attacks", "gear", "notes"), 5: ("attacks", "gear", "notes", "spells", "history")}
_TALLEST_FIGURE = 440


class SheetBody(QWidget):
    """The cards of a sheet, in up to five columns. It is also the last step of creation."""

    def __init__(self, model: CranSheet, steps: SheetSteps[Any]) -> None:
        super().__init__()
        self._model = model
        self._steps = steps
        self._numbers = NumbersCard(model)
        self._problems = ProblemsCard(model)
        self._attributes = AttributesCard(model)
        self._abilities = AbilitiesCard(model)
        self._skills = SkillsCard(model)
        self.tabs = TabsCard(model)
        self.wounds = WoundsCard(model)

        self._columns = 0
        self._has_a_sheet = False

        opened = self.tabs.opened.card
        self._innate_column = column(self._attributes, (self._abilities, 1), spacing=CARD_GAP)
        self._innate = holder(self._innate_column)
        self._carried = holder(column((opened("attacks"), 1), (opened("gear"), 2), spacing=CARD_GAP))
        self._learned = column(self._skills, (self.tabs, 1), spacing=CARD_GAP)
        self._lore = holder(column((opened("spells"), 3), (opened("history"), 2), spacing=CARD_GAP))
        self._inner = row(self._innate, self._carried, self._learned, self._lore, spacing=CARD_GAP)
        main = column(self._numbers, (self._inner, 1), spacing=CARD_GAP)
        side = column(self._problems, (self.wounds, 3), (opened("notes"), 2), spacing=CARD_GAP)
        self._outer = row(main, side, spacing=CARD_GAP)
        self.setLayout(self._outer)
        self.use_columns(3)

    @property
    def first_stop(self) -> QWidget:
        return self.tabs.first_stop

    def refresh(self) -> None:
        self._has_a_sheet = True
        for part in (self._innate, self._skills):
            part.setVisible(not self._model.sheet.is_object)
        # During creation the skills have a step of their own, and this one needs their room for the gear.
        self._skills.fold(self._steps.is_guided and not self._skills.has_a_column)
        cards = (self._numbers, self._attributes, self._abilities, self._skills, self.tabs, self._problems)
        for card in (*cards, self.wounds):
            card.refresh()
        self._carried.setVisible(not self.tabs.opened.card("gear").isHidden())
        self._lore.setVisible(not self.tabs.opened.card("history").isHidden())

    def use_columns(self, columns: int) -> None:
        if columns == self._columns:
            return
        self._columns = columns
        stack(self._outer, columns < 3)
        stack(self._inner, columns < 2)
        stack(self._numbers.halves, columns < 3)
        self.tabs.setMinimumHeight(scaled(300) if columns < 3 else 0)
        # In three columns the figure gives way to the steps and the problems, so that a laptop need not scroll.
        self.wounds.figure.setMinimumHeight(scaled(340 if columns < 3 else 180))
        self.wounds.figure.setMaximumHeight(scaled(_TALLEST_FIGURE))
        self._open_out(columns)

    def _open_out(self, columns: int) -> None:
        """With more than three columns, the skills join the attributes and pages leave the tabs."""
        is_wide = columns > 3
        (self._learned if is_wide else self._innate_column).removeWidget(self._skills)
        if is_wide:
            self._innate_column.insertWidget(1, self._skills)
        else:
            self._learned.insertWidget(0, self._skills)
        self._skills.has_a_column = is_wide
        for place, share in enumerate((36, 47, 44, 48) if is_wide else (1, 0, 2, 0)):
            self._inner.setStretch(place, share)
        for place, share in enumerate({4: (127, 34), 5: (173, 40)}.get(columns, (11, 4))):
            self._outer.setStretch(place, share)
        self.tabs.part.room_for = _OPENED_OUT.get(columns, ())
        if self._has_a_sheet:
            self.refresh()
