"""A choice, with the odds that each option leads to."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.rules.analysis.odds import Odds
from cran_desktop.rules.core.engine import Choice, Option
from cran_desktop.views.kit import ElidedLabel, Legend, OddsBar, Pool, allow, button, column, holder, set_tip
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.keys import letters_for, show_keyed
from cran_desktop.views.shared.prompts.odds import bar_parts, forecast


class _OptionRow:
    def __init__(self, rows: "ChoiceRows", index: int) -> None:
        self.button = button("", partial(rows.press, index))
        self.button.setCheckable(True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setMinimumWidth(scaled(112))
        self.bar = OddsBar()
        self.note = ElidedLabel(role="small")
        self.beside = holder(column(self.bar, self.note, spacing=1))

    def setVisible(self, visible: bool) -> None:
        self.button.setVisible(visible)
        self.beside.setVisible(visible)

    def show(self, option: Option, letter: str, odds: Odds | None) -> None:
        show_keyed(self.button, option.label, letter)
        set_tip(self.button, f"{option.detail}\nKey: {letter.upper()}".strip())
        allow(self.button, option.unavailable)
        self.bar.setVisible(odds is not None)
        if odds:
            self.bar.set_parts(bar_parts(odds.results))
        # The heading and the button already say who cannot do what.
        why_not = option.obstacle or option.unavailable
        self.note.setText(
            why_not[:1].upper() + why_not[1:]
            or (forecast(odds) or "Can do no harm" if odds else option.detail)
        )
        if odds:
            self.button.setAccessibleDescription(
                f"{self.bar.accessibleName()}. {self.note.text()}. Key: {letter.upper()}"
            )


class ChoiceRows(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._heading = ElidedLabel(role="heading")
        self._legend = Legend()
        self._options: tuple[Option, ...] = ()
        self._letters: list[str] = []
        self._taken = ""
        self._rows = Pool(self._make_row)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setVerticalSpacing(5)
        self._grid.addWidget(self._legend, 100, 1)
        self.setLayout(column(self._heading, self._grid))

    def show_choice(self, number: int, choice: Choice, taken: str, odds: dict[str, Odds]) -> None:
        self._heading.setText(f"{number} · {choice.title}")
        self._options = choice.options
        self._taken = taken
        self._letters = letters_for(option.key for option in choice.options)
        for (row, option), letter in zip(self._rows.show_for(choice.options), self._letters, strict=True):
            row.show(option, letter, odds.get(option.key))
        self._mark_taken()
        results = {result: chance for one in odds.values() for result, chance in one.results.items()}
        self._legend.set_entries((name, colour) for name, _, colour in bar_parts(results))
        self._legend.setVisible(bool(odds))

    def _make_row(self, index: int) -> _OptionRow:
        row = _OptionRow(self, index)
        self._grid.addWidget(row.button, index, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(row.beside, index, 1)
        return row

    def _mark_taken(self) -> None:
        for row, option in zip(self._rows.shown, self._options, strict=True):
            row.button.setChecked(option.key == self._taken)

    def press(self, index: int) -> None:
        self._mark_taken()
        self.chosen.emit(self._options[index].key)

    def press_letter(self, letter: str) -> bool:
        if known := self.isVisible() and letter in self._letters:
            self.press(self._letters.index(letter))
        return known
