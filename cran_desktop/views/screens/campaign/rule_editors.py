"""An editor for each form of setting. In a player's copy they show the value and cannot change it."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QRadioButton, QSpinBox, QWidget

from cran_desktop.rules.core.formula import FUNCTIONS
from cran_desktop.rules.model.settings import Value
from cran_desktop.viewmodels.campaign.rule_value import End, Resize, RuleRow, RuleValue, ValueState
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Caption,
    Chips,
    Pane,
    SimpleTable,
    allow,
    attempt,
    button,
    clear,
    column,
    decimal_spin,
    flow,
    holder,
    label,
    row,
    set_role,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled

_PREVIEW_PAUSE_MS = 150


class RuleEditor(QWidget, Pane[ValueState]):
    """The controls for one rule's value. `tried` sends a sound value that is being typed, before it is saved."""

    tried = Signal(object)

    def __init__(self, model: RuleValue) -> None:
        super().__init__()
        self.model = model
        self.setting = model.setting
        self.body = column()
        self.setLayout(self.body)
        self._following: QWidget | None = None
        self.build()

    def build(self) -> None:
        """Makes the controls."""
        raise NotImplementedError

    def adopt(self, control: QWidget) -> None:
        """Takes on a control that changes the rule: a player cannot use it, and the first gets the editor's focus."""
        allow(control, self.model.why_not_edit)
        if not self.focusProxy():
            self.setFocusProxy(control)

    def save(self, value: Value, typed: bool = True) -> None:
        """Makes it the rule, or if it is refused puts the controls back."""
        if not attempt(self, partial(self.model.set, value, typed)):
            self.redraw(self.model.state())

    def take_place_before(self, following: QWidget) -> None:
        """Moves the controls in the tab order, in which a new widget comes last wherever it stands."""
        self._following = following
        for control in self.findChildren(QWidget):
            if control.focusPolicy() and not control.focusProxy():
                QWidget.setTabOrder(following, control)
                QWidget.setTabOrder(control, following)


class NumberEditor(RuleEditor):
    """A number, with a chip for each of its presets."""

    def build(self) -> None:
        self.box = spin(self.setting.label, self.setting.low, self.setting.high)
        self.box.setFixedWidth(scaled(130))
        set_role(self.box, "big")
        self.box.valueChanged.connect(self.save)
        self.adopt(self.box)
        self.body.addLayout(row(self.box, STRETCH))
        self.presets = Chips("Presets")
        if presets := self.model.presets():
            self.presets.set_options((name, name, about) for name, about in presets.items())
            self.presets.chosen.connect(self._use_preset)
            self.adopt(self.presets)
            self.body.addWidget(label("Or set both budgets at once", "small"))
            self.body.addWidget(self.presets)

    def _use_preset(self, name: str) -> None:
        if not attempt(self, partial(self.model.use_preset, name)):
            self.redraw(self.model.state())

    def redraw(self, state: ValueState) -> None:
        show_value(self.box, int(state.value))
        self.presets.set_chosen(state.presets_in_force)


class OptionEditor(RuleEditor):
    """A radio button for each option."""

    def build(self) -> None:
        self.buttons = {key: QRadioButton() for key in self.setting.choices}
        for key, radio in self.buttons.items():
            radio.clicked.connect(lambda _=False, key=key: self.save(key, typed=False))
            self.adopt(radio)
            self.body.addLayout(row(radio, (Caption(radio, self.setting.choices[key]), 1), spacing=2))

    def redraw(self, state: ValueState) -> None:
        self.buttons[str(state.value)].setChecked(True)


class TextEditor(RuleEditor):
    """A line of text."""

    def build(self) -> None:
        self.line = BoundLine(self.setting.label, self.model.set)
        self.adopt(self.line)
        self.body.addWidget(self.line)

    def redraw(self, state: ValueState) -> None:
        self.line.show_text(str(state.value))


class FormulaEditor(RuleEditor):
    """A formula, with what it gives or why it is refused, as it is typed."""

    def build(self) -> None:
        # Half of a formula is often a sound one, and must not become the rule.
        self.line = BoundLine(self.setting.label, self._finish, at_pauses=False)
        self.adopt(self.line)
        self._hint = label(role="harm", wrap=True)
        variables = self.setting.variables
        words = f"It can use {', '.join(variables)}, + − * / ^, brackets and {', '.join(FUNCTIONS)}."
        self._others = {}
        for name, value in self.model.typical_values().items():
            box = decimal_spin(f"Preview with {name}", min(variables[name]), max(variables[name]), 0)
            box.setValue(value)
            box.valueChanged.connect(self._preview)
            self._others[name] = box
        headers = [next(iter(variables)), self.model.usual_title, "This formula"]
        self.table = SimpleTable("Preview", headers, right=[1, 2], fit_to_rows=True)
        for widget in (self.line, self._hint, label(words, "small", wrap=True), label("Preview", "heading")):
            self.body.addWidget(widget)
        self.body.addLayout(
            flow(*(holder(row(label(name), box)) for name, box in self._others.items()), spacing=10)
        )
        self.body.addWidget(self.table)
        self._pause = QTimer(self, singleShot=True, interval=_PREVIEW_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self.line.textChanged.connect(lambda: self._pause.start())

    def redraw(self, state: ValueState) -> None:
        self.line.show_text(str(state.value))
        self._preview()

    def _finish(self, formula: str) -> None:
        """Makes it the rule. A refused formula stays in the field, to be corrected."""
        attempt(self, partial(self.model.set, formula, typed=False))

    def _preview(self) -> None:
        self._pause.stop()
        formula = self.line.text().strip()
        preview = self.model.preview(formula, {name: box.value() for name, box in self._others.items()})
        self._hint.setText(preview.hint)
        self._hint.setVisible(bool(preview.hint))
        set_role(self._hint, "muted" if preview.is_sound else "harm")
        self.table.set_rows(preview.rows)
        if preview.is_sound:
            self.tried.emit(formula)


class TableEditor(RuleEditor):
    """A number for each row. Rows are added and taken away at the ends, so that a table has no gaps."""

    def build(self) -> None:
        self._boxes: dict[str, QSpinBox] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(2, 1)
        self._resizers = {
            resize: button(
                "+" if resize.grows else "−", partial(self.model.resize, resize), small=True, name=name
            )
            for resize, name in (
                (Resize(End.FIRST, grows=True), "Add a row before the first"),
                (Resize(End.FIRST, grows=False), "Remove the first row"),
                (Resize(End.LAST, grows=True), "Add a row after the last"),
                (Resize(End.LAST, grows=False), "Remove the last row"),
            )
        }
        ends = list(self._resizers.values())
        self.body.addLayout(self._grid)
        self.body.addLayout(
            row(label("First row", "small"), *ends[:2], STRETCH, label("Last row", "small"), *ends[2:])
        )

    def redraw(self, state: ValueState) -> None:
        if [one.key for one in state.rows] != list(self._boxes):
            self._lay_out(state.rows)
        for one in state.rows:
            show_value(self._boxes[one.key], one.value)
        for resize, why_not in state.why_not_resize:
            allow(self._resizers[resize], why_not)

    def _lay_out(self, rows: tuple[RuleRow, ...]) -> None:
        clear(self._grid)
        setting = self.setting
        self.setFocusProxy(None)  # type: ignore[arg-type]
        for place, text in enumerate([*setting.headings, self.model.usual_title]):
            self._grid.addWidget(label(text, "small"), 0, place)
        self._boxes = {}
        for line, one in enumerate(rows, 1):
            box = self._boxes[one.key] = spin(f"{setting.headings[0]} {one.key}", setting.low, setting.high)
            box.valueChanged.connect(self._save_rows)
            self.adopt(box)
            for place, widget in enumerate((label(one.key, "strong"), box, label(one.usual, "muted"))):
                self._grid.addWidget(widget, line, place)
        for control, following in pairwise([*self._boxes.values(), *self._resizers.values()]):
            QWidget.setTabOrder(control, following)
        if self._following:
            self.take_place_before(self._following)

    def _save_rows(self) -> None:
        self.save({key: box.value() for key, box in self._boxes.items()})


RULE_EDITORS: dict[str, type[RuleEditor]] = {
    "number": NumberEditor,
    "option": OptionEditor,
    "text": TextEditor,
    "formula": FormulaEditor,
    "table": TableEditor,
}
