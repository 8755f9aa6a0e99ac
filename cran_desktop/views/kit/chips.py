"""A wrapping row of options that are all in sight."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.views.kit.buttons import button
from cran_desktop.views.kit.flow_layout import FlowLayout
from cran_desktop.views.kit.pool import Pool
from cran_desktop.views.kit.text import allow, literal, set_tip

LONGEST_LABEL = 40


class Option(NamedTuple):
    """One chip. With a `why_not` it cannot be chosen."""

    key: str
    label: str
    tip: str = ""
    why_not: str = ""


class Chips(QWidget):
    """A row of options as buttons. `chosen` sends the key that the user pressed; with `multiple`, that toggles it."""

    chosen = Signal(str)

    def __init__(self, name: str = "", *, multiple: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._multiple = multiple
        self._options: list[Option] = []
        self._buttons = Pool(self._make_button)
        self._flow = FlowLayout(self)

    def set_options(
        self, options: Iterable[tuple[str, ...]], chosen: str | Collection[str] | None = None
    ) -> None:
        """Shows these options. Each is (key, label), and may go on with a tip and why it cannot be chosen."""
        before = self._options
        self._options = [Option(*option) for option in options]
        for index, (chip, option) in enumerate(self._buttons.show_for(self._options)):
            if index >= len(before) or before[index] != option:
                _show(chip, option)
        self.set_chosen(chosen)

    def set_chosen(self, chosen: str | Collection[str] | None) -> None:
        keys = [chosen] if isinstance(chosen, str) else chosen or ()
        for option, chip in zip(self._options, self._buttons.shown, strict=True):
            chip.setChecked(option.key in keys)

    def chosen_keys(self) -> list[str]:
        return [
            option.key
            for option, chip in zip(self._options, self._buttons.shown, strict=True)
            if chip.isChecked()
        ]

    def chosen_key(self) -> str:
        return next(iter(self.chosen_keys()), "")

    def chip(self, key: str) -> QPushButton:
        """The button of an option."""
        return self._buttons.shown[[option.key for option in self._options].index(key)]

    def keep_on_one_line(self) -> None:
        """Asks for the room that its present options need side by side."""
        self.setMinimumWidth(sum(chip.sizeHint().width() + 8 for chip in self._buttons.shown))

    def add_extra(self, widget: QWidget) -> None:
        """Adds a widget that stays after the last chip, such as a "More" menu."""
        self._flow.addWidget(widget)

    def _make_button(self, index: int) -> QPushButton:
        chip = button("", partial(self._pressed, index))
        chip.setCheckable(True)
        self._flow.insert_widget(index, chip)
        # A new widget comes last in its window's tab order, and can be moved only behind one that takes the focus.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QWidget.setTabOrder(self._buttons.made[-1] if index else self, chip)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return chip

    def _pressed(self, index: int) -> None:
        key = self._options[index].key
        if not self._multiple:
            self.set_chosen(key)
        self.chosen.emit(key)


def _show(chip: QPushButton, option: Option) -> None:
    too_long = len(option.label) > LONGEST_LABEL
    chip.setText(literal(shortened(option.label, LONGEST_LABEL)))
    chip.setAccessibleName(option.label)
    set_tip(chip, f"{option.label}\n{option.tip}".strip() if too_long else option.tip)
    allow(chip, option.why_not)
