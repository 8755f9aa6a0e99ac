"""The first step: a d10 for each characteristic, then the points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.d100.entries import CHARACTERISTICS, Characteristic
from cran_desktop.viewmodels.d100.creation.characteristics import (
    FIRST_POINTS,
    POINT_STEPS,
    Characteristics,
    CharacteristicsState,
    CharacteristicState,
    Stop,
)
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    BoundLine,
    Card,
    ElidedLabel,
    Meter,
    allow,
    attempt,
    button,
    column,
    explanation,
    holder,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
    show_button,
    show_meter,
)

HEADINGS = ("", "Base", "d10", "Points", "Score", "", "Aptitude", "What it does")


class _Number(BoundLine):
    """A small field for a d10 or for points.

    `entered` follows an Enter that was not refused, and tells whether Shift was held.
    """

    entered = Signal(bool)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = self.text()
        super().keyPressEvent(event)
        if event.key() not in ENTER or event.isAutoRepeat():
            return
        if self.text() != typed and typed != "0":
            self.selectAll()  # It was refused, and put back.
        else:
            self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))


class _Line:
    """The cells of one characteristic in the grid."""

    def __init__(self, characteristics: Characteristics, key: Characteristic) -> None:
        self.die = _Number("", partial(characteristics.type_die, key), "?")
        self.points = _Number("", partial(characteristics.type_points, key))
        for field in (self.die, self.points):
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setFixedWidth(scaled(48))
            field.setMaxLength(4)
        self._steps = [
            button(signed(by), partial(characteristics.step_points, key, by), small=True)
            for by in POINT_STEPS
        ]
        for step in self._steps:
            # The field between them is the keyboard's way, without 36 more stops for Tab.
            step.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        spread = holder(row(*self._steps[:2], self.points, *self._steps[2:], spacing=4))
        spread.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._name = ElidedLabel(role="strong")
        self._name.setFixedWidth(scaled(100))
        self._base = label(role="muted")
        self._score = label(role="subtitle")
        self._meter = Meter()
        self._aptitude = label()
        self._about = ElidedLabel(role="muted")
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cells = (
            self._name,
            self._base,
            self.die,
            spread,
            self._score,
            self._meter,
            self._aptitude,
            self._about,
        )

    def show(self, state: CharacteristicState | None) -> None:
        """Fills the cells, or with None hides them."""
        for cell in self.cells:
            cell.setVisible(state is not None)
        if state is None:
            return
        self._name.setText(state.name)
        self._base.setText(state.base)
        self.die.setAccessibleName(f"d10 for {state.name}")
        self.die.show_text(state.die)
        self.points.setAccessibleName(f"Points in {state.name}")
        self.points.show_text(state.points)
        for step, by, why_not in zip(self._steps, POINT_STEPS, state.why_not_steps, strict=True):
            step.setAccessibleName(f"{state.name} {signed(by)}")
            allow(step, why_not)
        self._score.setText(state.score)
        self._score.setToolTip(explanation(state.total, state.name))
        show_meter(self._meter, state.meter)
        self._aptitude.setText(state.aptitude)
        self._about.setText(state.about)


class CharacteristicsStep(Card, SheetPane[CharacteristicsState]):
    """A grid with a line for each characteristic. `passed` asks for the next step."""

    passed = Signal()
    part: Characteristics

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = Characteristics(model)
        self._advice = label(role="muted", wrap=True)
        self._left = label(role="subtitle")
        self._budget = Meter("Points spread")
        self._budget.setFixedWidth(scaled(170))
        self._roll = button("", self._roll_dice, name="Roll the d10s")
        self._spread = button("", self.part.spread_rest, tip="Shift+Enter among the points")
        budget = column(STRETCH, self._left, self._budget, STRETCH, spacing=4)
        self.body.addLayout(row((self._advice, 1), self._roll, self._spread, budget, spacing=12))
        self._lines = {key: _Line(self.part, key) for key in CHARACTERISTICS}
        for key, line in self._lines.items():
            line.die.entered.connect(partial(self._entered, self.part.enter_die, key))
            line.points.entered.connect(partial(self._entered, self.part.enter_points, key))
        self._footnote = label(
            "* After age, conditions or the GM's edits. Point at a score to see how it adds up.", "small"
        )
        self.body.addWidget(scrolled(column(self._grid(), self._footnote, STRETCH)), 1)
        self.first_stop = self._lines[CHARACTERISTICS[0]].die

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        for place, heading in enumerate(HEADINGS):
            is_centred = heading in ("d10", "Points")
            alignment = Qt.AlignmentFlag.AlignHCenter if is_centred else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(label(heading, "heading"), 0, place, alignment)
        for number, line in enumerate(self._lines.values(), 1):
            for place, cell in enumerate(line.cells):
                grid.addWidget(cell, number, place)
        grid.setColumnStretch(len(HEADINGS) - 1, 1)
        return grid

    def redraw(self, state: CharacteristicsState) -> None:
        shown = {one.key: one for one in state.lines}
        for key, line in self._lines.items():
            line.show(shown.get(key))
        self._footnote.setVisible(any(one.has_changed for one in state.lines))
        self._advice.setText(state.advice)
        self._roll.setText(state.roll_text)
        set_role(self._roll, "primary" if state.roll_is_lit else "")
        show_button(self._spread, state.spread)
        self._left.setText(state.left)
        self._left.setVisible(state.budget is not None)
        self._budget.setVisible(state.budget is not None)
        if state.budget:
            show_meter(self._budget, state.budget)

    def _roll_dice(self) -> None:
        self.part.roll_dice()
        self._go_to(FIRST_POINTS)

    def _entered(
        self, enter: Callable[[Characteristic, bool], Stop | None], key: Characteristic, all_the_rest: bool
    ) -> None:
        attempt(self, lambda: self._go_to(enter(key, all_the_rest)))

    def _go_to(self, stop: Stop | None) -> None:
        if stop is None:
            self.passed.emit()
            return
        line = self._lines[stop.key]
        field = line.die if stop.column == "die" else line.points
        field.setFocus(Qt.FocusReason.TabFocusReason)
