"""An editor for each form of setting. In a player's copy they show the value and cannot change it."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QRadioButton, QSpinBox, QWidget

from cran_desktop.rules.core.formula import FUNCTIONS
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.viewmodels.campaign.house_rules import GM_ONLY, HouseRules, shown, usual_value
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Caption,
    Chips,
    Row,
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


class RuleEditor(QWidget):
    """`tried` sends a sound value that is being typed, before it is saved."""

    tried = Signal(object)

    def __init__(self, model: HouseRules, setting: Setting) -> None:
        super().__init__()
        self.model = model
        self.setting = setting
        self.body = column()
        self.setLayout(self.body)
        self._following: QWidget | None = None
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_value(self, value: Value) -> None:
        raise NotImplementedError

    def guard(self, control: QWidget) -> None:
        """For each control that changes the rule."""
        is_players = self.model.workspace.campaign.info.for_player
        allow(control, GM_ONLY if is_players else "")
        if not self.focusProxy():
            self.setFocusProxy(control)

    def save(self, value: Value, typed: bool = True) -> None:
        if not attempt(self, partial(self.model.set, self.setting.key, value, typed)):
            self.show_value(self.model.workspace.campaign.value(self.setting.key))

    def take_place_before(self, following: QWidget) -> None:
        """A new widget comes last in its window's tab order, wherever it stands."""
        self._following = following
        for control in self.findChildren(QWidget):
            if control.focusPolicy() and not control.focusProxy():
                QWidget.setTabOrder(following, control)
                QWidget.setTabOrder(control, following)


class NumberEditor(RuleEditor):
    def build(self) -> None:
        self.box = spin(self.setting.label, self.setting.low, self.setting.high)
        self.box.setFixedWidth(scaled(130))
        set_role(self.box, "big")
        self.box.valueChanged.connect(self.save)
        self.guard(self.box)
        self.body.addLayout(row(self.box, STRETCH))
        self.presets = Chips("Presets")
        if self.setting.presets:
            self.presets.set_options((name, name, self._about(name)) for name in self.setting.presets)
            self.presets.chosen.connect(
                lambda name: attempt(self, partial(self.model.use_preset, name, self.setting.key))
            )
            self.guard(self.presets)
            self.body.addWidget(label("Or set both budgets at once", "small"))
            self.body.addWidget(self.presets)

    def _about(self, preset: str) -> str:
        return "\n".join(
            f"{self.model.settings[key].label} {one}" for key, one in self.model.preset(preset).items()
        )

    def show_value(self, value: Value) -> None:
        assert isinstance(value, int)
        show_value(self.box, value)
        self.presets.set_chosen([name for name in self.setting.presets if self.model.has_preset(name)])


class OptionEditor(RuleEditor):
    def build(self) -> None:
        self.buttons = {key: QRadioButton() for key in self.setting.choices}
        for key, one in self.buttons.items():
            one.clicked.connect(lambda _=False, key=key: self.save(key, typed=False))
            self.guard(one)
            self.body.addLayout(row(one, (Caption(one, self.setting.choices[key]), 1), spacing=2))

    def show_value(self, value: Value) -> None:
        self.buttons[str(value)].setChecked(True)


class TextEditor(RuleEditor):
    def build(self) -> None:
        self.line = BoundLine(self.setting.label, lambda text: self.model.set(self.setting.key, text.strip()))
        self.guard(self.line)
        self.body.addWidget(self.line)

    def show_value(self, value: Value) -> None:
        self.line.show_text(str(value))


class FormulaEditor(TextEditor):
    """Shows what the formula gives, or why it is refused, as it is typed."""

    def build(self) -> None:
        # Half of a formula is often a sound one, and must not become the rule.
        self.line = BoundLine(self.setting.label, self._finish, at_pauses=False)
        self.guard(self.line)
        self.body.addWidget(self.line)
        first, *others = self.setting.variables
        self.problem = label(role="harm", wrap=True)
        words = (
            f"It can use {', '.join(self.setting.variables)}, + − * / ^, brackets and {', '.join(FUNCTIONS)}."
        )
        self._others: dict[str, QDoubleSpinBox] = {}
        for name in others:
            samples = self.setting.variables[name]
            box = self._others[name] = decimal_spin(f"Preview with {name}", min(samples), max(samples), 0)
            box.setValue(usual_value(samples))
            box.valueChanged.connect(self._preview)
        usual = "Author’s" if self.setting.origin == "author" else "Starter"
        self.table = SimpleTable("Preview", [first, usual, "This formula"], right=[1, 2], fit_to_rows=True)
        for widget in (self.problem, label(words, "small", wrap=True), label("Preview", "heading")):
            self.body.addWidget(widget)
        self.body.addLayout(
            flow(*(holder(row(label(name), box)) for name, box in self._others.items()), spacing=10)
        )
        self.body.addWidget(self.table)
        self._pause = QTimer(self, singleShot=True, interval=_PREVIEW_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self.line.textChanged.connect(lambda: self._pause.start())

    def show_value(self, value: Value) -> None:
        super().show_value(value)
        self._preview()

    def _finish(self, formula: str) -> None:
        """A refused formula stays in the field, to be corrected."""
        attempt(self, partial(self.model.set, self.setting.key, formula.strip(), typed=False))

    def _preview(self) -> None:
        self._pause.stop()
        formula = self.line.text().strip()
        problem = self.model.problem(self.setting.key, formula)
        in_force = self.model.workspace.campaign.value(self.setting.key)
        self.problem.setText(
            f"⚠ {problem} The rule stays {in_force}." if problem else "Press Enter to use it."
        )
        set_role(self.problem, "harm" if problem else "muted")
        self.problem.setVisible(formula != in_force)
        others = {name: box.value() for name, box in self._others.items()}
        self.table.set_rows(
            Row(
                given,
                [given, usual, now],
                tones={2: "accent"} if usual != now else {},
                strong=now not in (usual, "?"),
            )
            for given, usual, now in self.model.preview(self.setting.key, formula, others)
        )
        if not problem:
            self.tried.emit(formula)


class TableEditor(RuleEditor):
    """Rows are added and taken away at the ends, so that a table has no gaps."""

    def build(self) -> None:
        self._boxes: dict[str, QSpinBox] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(2, 1)
        self._ends = {
            (end, grows): button(text, partial(self._resize, end, grows), small=True, name=name)
            for end, grows, text, name in (
                (0, True, "+", "Add a row before the first"),
                (0, False, "−", "Remove the first row"),
                (-1, True, "+", "Add a row after the last"),
                (-1, False, "−", "Remove the last row"),
            )
        }
        ends = list(self._ends.values())
        self.body.addLayout(self._grid)
        self.body.addLayout(
            row(label("First row", "small"), *ends[:2], STRETCH, label("Last row", "small"), *ends[2:])
        )

    def show_value(self, value: Value) -> None:
        assert isinstance(value, dict)
        keys = sorted(value, key=int)
        if keys != list(self._boxes):
            self._lay_out(keys)
        for key, box in self._boxes.items():
            show_value(box, value[key])
        for (end, grows), one in self._ends.items():
            allow(one, self.model.why_not_resize(self.setting.key, end, grows))

    def _lay_out(self, keys: list[str]) -> None:
        clear(self._grid)
        setting = self.setting
        usual = self.setting.default
        assert isinstance(usual, dict)
        self.setFocusProxy(None)  # type: ignore[arg-type]
        for place, text in enumerate(
            [*setting.headings, "Author’s" if setting.origin == "author" else "Starter"]
        ):
            self._grid.addWidget(label(text, "small"), 0, place)
        self._boxes = {key: spin(f"{setting.headings[0]} {key}", setting.low, setting.high) for key in keys}
        for line, (key, box) in enumerate(self._boxes.items(), 1):
            box.valueChanged.connect(self._save_rows)
            self.guard(box)
            cells = (
                label(key, "strong"),
                box,
                label(shown(setting, usual[key]) if key in usual else "", "muted"),
            )
            for place, widget in enumerate(cells):
                self._grid.addWidget(widget, line, place)
        for one, following in pairwise([*self._boxes.values(), *self._ends.values()]):
            QWidget.setTabOrder(one, following)
        if self._following:
            self.take_place_before(self._following)

    def _save_rows(self) -> None:
        self.save({key: box.value() for key, box in self._boxes.items()})

    def _resize(self, end: int, grows: bool) -> None:
        self.model.resize(self.setting.key, end, grows)


RULE_EDITORS: dict[str, type[RuleEditor]] = {
    "number": NumberEditor,
    "option": OptionEditor,
    "text": TextEditor,
    "formula": FormulaEditor,
    "table": TableEditor,
}
