"""Buttons that a letter presses."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton

from cran_desktop.views.kit import literal

LONGEST_LABEL = 34
KEPT_END = 8  # A copy's number, or a weapon's damage.


def show_keyed(control: QPushButton, label: str, letter: str = "") -> None:
    """Gives a button its label, shortened in the middle if it is long, and with the letter underlined."""
    shown = label
    if len(label) > LONGEST_LABEL:
        shown = f"{label[: LONGEST_LABEL - KEPT_END - 1]}…{label[-KEPT_END:]}"
    text = literal(shown)
    at = next((at for at, one in enumerate(text) if one.lower() == letter), None)
    if at is not None:
        text = f"{text[:at]}&{text[at:]}"
    if text != control.text():
        control.setText(text)
        # The letter is pressed alone, so Qt's Alt shortcut is taken off again.
        control.setShortcut(QKeySequence())
        control.setAccessibleName(label)
