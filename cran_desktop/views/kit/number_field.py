"""The one field that numbers are typed in. `NumberFormat` decides what a text means.

Qt's own spin boxes drop each key that does not fit, so that "12,5" becomes 125. These take every key. A text that is
refused stays in sight with the cause beside it, and holds up its window's buttons until it is mended or taken back.
"""

from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QDoubleSpinBox, QSpinBox, QWidget
from shiboken6 import isValid

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.shared.typed_numbers import NumberFormat
from cran_desktop.views.kit.autosave import leaves_undo_to_app
from cran_desktop.views.kit.field_note import FieldNote
from cran_desktop.views.kit.keys import ENTER
from cran_desktop.views.kit.text import set_tip
from cran_desktop.views.kit.toasts import toast
from cran_desktop.views.kit.wheel import NoWheel

if TYPE_CHECKING:
    _SpinBoxMixin = QAbstractSpinBox
else:
    _SpinBoxMixin = object

SUMS_TIP = "Type a total, or a change such as +50 or -10. For a total below zero, type =-10."
_refused: "WeakSet[NumberField]" = WeakSet()


class NumberField(NoWheel, _SpinBoxMixin):
    """What the whole-number and the decimal field share. Make one with `spin` or `decimal_spin`.

    With a special value text, an empty field means the lowest value.
    """

    _format = NumberFormat(0, 0)
    _has_none = False
    _note: FieldNote | None = None

    def prepare(self, name: str, number_format: NumberFormat) -> None:
        self._format = number_format
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(False)
        self.lineEdit().setTextMargins(7, 0, 0, 0)
        self.lineEdit().setText(self._text_at_rest())

    def allow_none(self, text: str) -> None:
        """Adds a value one below the lowest, which is shown as `text` and cannot be typed as a number."""
        self._has_none = True
        self.setProperty("minimum", self.property("minimum") - 1)
        self.setSpecialValueText(text)

    @property
    def problem(self) -> str:
        """Why the text in the field is refused, if it is."""
        try:
            self._read(self.text())
        except Refusal as refusal:
            return str(refusal)
        return ""

    def interpretText(self) -> None:
        """Takes the typed number, or else says why not."""
        if self.problem:
            self.show_problem()
        else:
            super().interpretText()

    def show_problem(self) -> None:
        _refused.add(self)
        self._note = self._note or FieldNote(self, lambda: bool(self.problem))
        self._note.say(f"{self.problem} Esc puts back {self._value_in_words()}.")

    def _value_in_words(self) -> str:
        return self._format.written(self.property("value")) if self._shows_number() else "what was there"

    def _shows_number(self) -> bool:
        return not self.specialValueText() or self.property("value") != self.property("minimum")

    def _text_at_rest(self) -> str:
        if self._shows_number():
            return f"{self.property('prefix')}{self._format.written(self.property('value'))}"
        return self.specialValueText()

    def _read(self, text: str) -> float:
        present: float = self.property("value")
        lowest: float = self.property("minimum")
        if text == self._text_at_rest():
            return present
        text = text.removeprefix(self.property("prefix")).strip()
        if self.specialValueText() and text.casefold() in ("", self.specialValueText().casefold()):
            return lowest
        number_format = replace(
            self._format,
            low=self._format.low if self._has_none else lowest,
            high=self.property("maximum"),
            decimal_mark=self.locale().decimalPoint(),
            group_mark=self.locale().groupSeparator(),
        )
        return number_format.read(text, present)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._read(text)
        except Refusal:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def fixup(self, text: str) -> str:
        """Leaves the text as it is, where Qt would take out what it holds to be marks for thousands."""
        return text

    def textFromValue(self, value: float) -> str:
        return self._format.written(value)

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_app(event):
            return True
        kind = event.type()
        if kind in (QEvent.Type.FocusOut, QEvent.Type.ActivationChange) and self.problem:
            typed = self.text()
            handled = super().event(event)
            self.lineEdit().setText(typed)  # Qt has put the old number back, without a word.
            self.show_problem()
            return handled
        # What is typed in a dialog goes with it anyway.
        if kind == QEvent.Type.Hide and self.problem and not isinstance(self.window(), QDialog):
            toast(self, f"{self.accessibleName()} is unchanged. {self.problem}", "harm")
            self._put_back()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.problem:
            self.show_problem()
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.problem:
            self._put_back()
            self.selectAll()
        else:
            if event.text():
                self._aim_at_number()
            super().keyPressEvent(event)
            if self._note and not self.problem:
                self._note.withdraw()

    def _aim_at_number(self) -> None:
        """Makes the first key go to the number, and not behind its unit or into a word such as "none"."""
        line = self.lineEdit()
        if line.hasSelectedText() or line.isModified() or line.text() != self._text_at_rest():
            return
        if self._shows_number():
            end = len(self.property("prefix")) + len(self._format.digits(self.property("value")))
            line.setCursorPosition(min(line.cursorPosition(), end))
        else:
            line.selectAll()

    def _put_back(self) -> None:
        self.lineEdit().setText(self._text_at_rest())
        if self._note:
            self._note.withdraw()


class SpinBox(NumberField, QSpinBox):
    """The field for a whole number."""

    def valueFromText(self, text: str) -> int:
        return round(self._read(text))


class DecimalSpinBox(NumberField, QDoubleSpinBox):
    """The field for a number with decimals."""

    def valueFromText(self, text: str) -> float:
        return self._read(text)


def spin(name: str, low: int = 0, high: int = 1000, *, unit: str = "") -> SpinBox:
    """A field for a whole number. `valueChanged` comes on Enter, a step or leaving, not for each digit."""
    box = SpinBox()
    box.setRange(low, high)
    box.prepare(name, NumberFormat(low, high, 0, unit))
    return box


def decimal_spin(
    name: str,
    low: float = 0,
    high: float = 1000,
    decimals: int = 2,
    *,
    unit: str = "",
    running_total: bool = False,
) -> DecimalSpinBox:
    """A field for a number with decimals. With a `unit` of "m" or "kg", feet or pounds can be typed.

    In a `running_total`, such as money, "+50" and "-10" change the value instead of replacing it.
    """
    box = DecimalSpinBox()
    box.setDecimals(decimals)
    box.setRange(low, high)
    box.prepare(name, NumberFormat(low, high, decimals, unit, running_total))
    if running_total:
        set_tip(box, SUMS_TIP)
    return box


def show_value(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Sets a number field without a signal."""
    if box.value() != value:
        with QSignalBlocker(box):
            if isinstance(box, QSpinBox):
                box.setValue(int(value))
            else:
                box.setValue(value)


def point_out_refused_number(window: QWidget) -> bool:
    """Takes the user to a number in the window that is refused, and says whether there is one."""
    for field in list(_refused):
        if not (isValid(field) and field.problem):
            _refused.discard(field)
        elif field.isVisible() and field.isEnabled() and field.window() is window:
            field.setFocus()
            field.selectAll()
            field.show_problem()
            return True
    return False
