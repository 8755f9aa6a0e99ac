"""The form in which all who are selected make the same roll."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.engine import FAILURE
from cran_desktop.viewmodels.fight.group import Group
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    Popover,
    allow,
    button,
    combo,
    fill_combo,
    holder,
    label,
    row,
    scrolled,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.fact_list import DENSE_ROW_HEIGHT, FactList
from cran_desktop.views.shared.prompts.panel import PromptPanel

_MOST_IN_SIGHT = 8


class GroupRollPopover(Popover):
    """What to roll on, with each one's chance; then the dice; then who failed, who can be made the selection."""

    def __init__(self, anchor: QWidget, group: Group, shows_odds: bool) -> None:
        super().__init__(anchor, f"A roll for {group.name}")
        self._group = group
        self._shows_odds = shows_odds
        self._rolling: Rolling | None = None
        self._stat = combo("Roll on")
        fill_combo(self._stat, group.stats.items())
        self._modifier = spin("Modifier", -1000, 1000)
        self._people = FactList()
        self._people.set_dense(True)
        self._list = scrolled(self._people)
        self._panel = PromptPanel()
        self._roll = button("Roll", self._begin, primary=True, tip="Enter")
        self._failed = button("Select those who failed", self._select_failed, primary=True)
        self._choices = holder(row((self._stat, 1), label("Modifier"), self._modifier, self._roll))
        self._after = holder(row(STRETCH, button("Close", self.close), self._failed))
        for part in (self._choices, self._list, self._panel, self._after):
            self.body.addWidget(part)
        self.setMinimumWidth(scaled(420))
        self._panel.hide()
        self._after.hide()
        self._stat.currentIndexChanged.connect(self._show_chances)
        self._modifier.valueChanged.connect(self._show_chances)
        self._show_chances()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self._rolling is None:
            self._roll.click()
        elif event.key() in ENTER and self._failed.hasFocus():
            self._failed.click()
        elif event.key() in ENTER and self._after.isVisible():
            self.close()
        else:
            super().keyPressEvent(event)

    def _show_people(self, people: tuple[tuple[str, str], ...]) -> None:
        self._people.show_state(people)
        self._list.setFixedHeight(scaled(DENSE_ROW_HEIGHT) * min(len(people), _MOST_IN_SIGHT) + 2)

    def _show_chances(self) -> None:
        chances = self._group.chances(self._stat.currentData(), self._modifier.value())
        self._show_people(tuple((name, chance if self._shows_odds else "") for name, chance in chances))

    def _begin(self) -> None:
        self._rolling = self._group.rolling(self._stat.currentData(), self._modifier.value())
        self._panel.show()
        self._panel.follow(self._rolling, shows_odds=False)
        self._panel.setFocus()
        self._choices.setEnabled(False)
        self._rolling.progressed.connect(self._show_result)
        self._rolling.begin()

    def _show_result(self) -> None:
        outcome = self._rolling.progress.result if self._rolling else None
        if outcome is None:
            return
        verdicts = self._group.verdicts(outcome)
        self._show_people(verdicts)
        self._after.show()
        has_failed = any(verdict == FAILURE.key for _, verdict in verdicts)
        allow(self._failed, "" if has_failed else "Nobody failed.")
        (self._failed if has_failed else self).setFocus()
        self._panel.hide()

    def _select_failed(self) -> None:
        if self._rolling and self._rolling.progress.result:
            self._group.select_failed(self._rolling.progress.result)
        self.close()
