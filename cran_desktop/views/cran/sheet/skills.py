"""The character's skills, each with what can be done with it."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.skills import Skills, SkillsState, SkillState
from cran_desktop.views.cran.sheet.control_rows import ControlRow, ControlRows, at_end
from cran_desktop.views.cran.sheet.rolls import ask_rolls
from cran_desktop.views.kit import (
    Card,
    ElidedLabel,
    Pips,
    button,
    label,
    pop_up_menu,
    scrolled,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button

SHARE_OF_HEIGHT = 0.18  # Of the window's, at most; more skills than that scroll.
SHARE_WITH_A_COLUMN = 0.34
WIDE_LINE = 400  # A narrower line leaves out the skill's type, to keep its name whole.


class _SkillLine(ControlRow[SkillState]):
    def __init__(self, skills: Skills) -> None:
        super().__init__()
        self._skills = skills
        self._name = ElidedLabel(role="strong")
        self._type = label(role="muted")
        self._pips = Pips()
        self._level = label(role="strong")
        self._action = button("", self._act, small=True)
        self._type.setMinimumWidth(scaled(52))
        self._level.setMinimumWidth(scaled(22))
        self.hold((self._name, 1), self._type, self._pips, self._level, at_end(58, self._action))

    def redraw(self, state: SkillState) -> None:
        self._skill = state
        self._name.setText(state.name)
        set_tip(self._name, state.tip)
        self._type.setText(state.type_name)
        self._pips.set_value(state.level)
        self._level.setText(str(state.level))
        show_button(self._action, state.action)
        self._action.setAccessibleName(state.action_name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._type.setVisible(self.width() >= scaled(WIDE_LINE))

    def _act(self) -> None:
        if self._skill.kind == "style":
            self._skills.use_style(self._skill.id)
        else:
            pop_up_menu(self, self._fill_menu, self._action.mapToGlobal(self._action.rect().bottomLeft()))

    def _fill_menu(self, menu: QMenu) -> None:
        add_items(menu, self._skills.menu(self._skill, partial(ask_rolls, self._action, self._skills.model)))


class SkillsCard(Card, SheetPane[SkillsState]):
    """A line for each of the character's skills. It is as tall as they need, up to a share of the window."""

    part: Skills

    def __init__(self, model: CranSheet) -> None:
        buy = button("Buy skills…", self._open_purchase, primary=True)
        super().__init__("Skills", buy)
        self.part = Skills(model)
        self.has_a_column = False  # Rather than share one with the tabs.
        self._list = ControlRows(lambda: _SkillLine(self.part), after=buy)
        self._area = scrolled(self._list)
        self.body.addWidget(self._area)
        self._in_short = ElidedLabel(role="muted")
        self.header.insertWidget(1, self._in_short, 1)

    def fold(self, is_folded: bool) -> None:
        """Folded, the card has only its heading, with the skills in one line."""
        self._area.setVisible(not is_folded)
        self._in_short.setVisible(is_folded)
        self.header.setStretchFactor(self.heading, 0 if is_folded else 1)

    def redraw(self, state: SkillsState) -> None:
        self._list.show_lines(state.lines, state.empty_text)
        self._in_short.setText(", ".join(f"{one.name} {one.level}" for one in state.lines))

    def refresh(self) -> None:
        super().refresh()
        self._fit()  # The window's height is no part of the state.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        line = self._list.line_height
        share = SHARE_WITH_A_COLUMN if self.has_a_column else SHARE_OF_HEIGHT
        most = max(2, round(self.window().height() * share / line))
        self._area.setFixedHeight(line * min(self._list.line_count or 2, most))

    def _open_purchase(self) -> None:
        from cran_desktop.views.cran.purchase.dialog import PurchaseDialog

        PurchaseDialog(self, self.part.model).open()
