"""The wish list, and the dialog in which any level can be tried for size."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.plans import Planner, PlanState, WishList, WishListState
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    Dialog,
    ElidedLabel,
    SearchList,
    SimpleTable,
    Stepper,
    allow,
    announce,
    attempt,
    button,
    column,
    guarded,
    holder,
    label,
    row,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button
from cran_desktop.views.shared.sheet.stepping import SteppingSearch, step_of

NO_GAINS = "No task or spell of the campaign uses this skill yet. The GM can still call for a roll on it."


class PlansPage(QWidget, SheetPane[WishListState]):
    """The wishes, each with what it takes and how far off it is."""

    part: WishList[Any]

    def __init__(self, model: SheetModel[Any], preferences: Preferences) -> None:
        super().__init__()
        self.part = WishList(model)
        self._preferences = preferences
        empty = "No wishes yet. Plan ahead to see what a skill would give, and how many evenings away it is."
        self.table = SimpleTable(
            "Wish list", ["Wish", "", "Takes", "Away"], right=[1, 2, 3], empty_text=empty
        )
        self.table.chosen.connect(self._choose)
        self.table.opened.connect(self._plan)
        self._buy = button("", self.part.buy, name="Buy the wish")
        self._remove = button("Remove", self.part.remove, name="Remove the wish", tip="Delete")
        self._total = ElidedLabel(role="strong")
        self._pace = ElidedLabel(role="small")
        plan = button("Plan ahead…", lambda: self._plan(self.part.chosen))
        tools = row(plan, STRETCH, self._buy, self._remove, spacing=4)
        self.setLayout(column(tools, (self.table, 1), self._total, self._pace, spacing=4))

    def refresh(self) -> None:
        self.table.set_rows(self.part.state().rows)
        if not self.table.chosen_key() and self.table.rows:
            self.table.choose(self.table.rows[0].key)
        self.part.chosen = self.table.chosen_key()
        super().refresh()

    def redraw(self, state: WishListState) -> None:
        for line, text in ((self._total, state.total), (self._pace, state.pace)):
            line.setText(text)
            line.setVisible(bool(text))
        set_tip(self._pace, state.pace)
        show_button(self._buy, state.buy)
        allow(self._remove, state.why_not_remove)

    def _choose(self) -> None:
        self.refresh()

    def _plan(self, key: str) -> None:
        PlanDialog(self, self.part.model, self._preferences, key).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            attempt(self, self.part.remove)
        else:
            super().keyPressEvent(event)


class PlanDialog(Dialog, SheetPane[PlanState | None]):
    """Every skill, beside what the chosen one would give at any level. It stays open for more wishes."""

    part: Planner[Any]

    def __init__(
        self, parent: QWidget, model: SheetModel[Any], preferences: Preferences, key: str = ""
    ) -> None:
        planner = Planner(model, preferences.shows_odds)
        super().__init__(parent, planner.title)
        self.part = planner
        nothing = "No skill to show. Try another search; the GM adds skills on the Campaign screen."
        self.table = _SteppedTable("Skills", planner.headers, right=[2, 3], empty_text=nothing)
        self.search = SteppingSearch("Search skills", self.table, self._step)
        self._list = SearchList(self.search, self.table)
        self._name = ElidedLabel(role="subtitle")
        self._stepper = Stepper("the wish", self._step)
        self._distance = label(role="accent", wrap=True)
        self._pace = label(role="muted", wrap=True)
        self._heading = ElidedLabel(role="heading")
        self.gains = SimpleTable("What it would give", ["", "", ""], right=[1, 2], empty_text=NO_GAINS)
        top = row((self._name, 1), self._stepper)
        self._detail = holder(column(top, self._distance, self._pace, self._heading, (self.gains, 1)))
        policy = self._detail.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._detail.setSizePolicy(policy)
        self._keep = button("", self._wish, primary=True, name="Put it on the wish list")

        self.body.addLayout(row((self._list, 4), (self._detail, 5), spacing=22))
        self.footer.insertWidget(0, label("+ and − try other levels. Enter wishes for one.", "muted"))
        self.footer.addWidget(self._keep)
        self.footer.addWidget(button("Close", self.accept))
        self._list.chosen.connect(self._show_chosen)
        self.table.opened.connect(guarded(self, self._wish))
        self._list.set_rows(planner.rows())
        if key:
            self.table.choose(key)
        self.refresh()
        self.resize(parent.window().size().boundedTo(QSize(scaled(920), scaled(580))))
        self.search.setFocus()

    def refresh(self) -> None:
        self._list.set_rows(self.part.rows())
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.part.chosen = self.table.chosen_key()
        super().refresh()

    def redraw(self, state: PlanState | None) -> None:
        self._detail.setVisible(state is not None)
        self._keep.setVisible(state is not None)
        if state is None:
            return
        self._name.setText(state.title)
        self._stepper.set_value(state.level, state.why_not_lower, state.why_not_higher)
        self._distance.setText(state.distance)
        self._pace.setText(state.pace)
        self._heading.setText(state.heading)
        self.gains.set_rows(state.gains)
        show_button(self._keep, state.keep)

    def _step(self, direction: int) -> None:
        self.part.step(direction)
        self._show_chosen()
        announce(self, f"{self._name.text()}. {self._distance.text()}")

    def _wish(self) -> None:
        self.part.keep()
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := step_of(event):
            self._step(direction)
        elif event.key() in ENTER:
            attempt(self, self._wish)
            self.search.selectAll()
        else:
            super().keyPressEvent(event)


class _SteppedTable(SimpleTable):
    """A table that leaves +, − and the side arrows to its dialog."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step_of(event):
            event.ignore()
        else:
            super().keyPressEvent(event)
