"""Choices that have a letter of their own."""

from collections.abc import Iterable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton

from cran_desktop.views.kit import literal

LONGEST_LABEL = 28
KEPT_END = 8  # A copy's number, or a weapon's damage.


def letters_for(labels: Iterable[str], taken: str = "") -> list[str]:
    """A different letter for each label: its initial where that is free, or else another of its own."""
    names = [[letter for letter in label.lower() if letter.isalpha()] for label in labels]
    letters = [""] * len(names)
    used = set(taken)
    for depth in (1, LONGEST_LABEL):
        for index, name in enumerate(names):
            letters[index] = letters[index] or next((one for one in name[:depth] if one not in used), "")
            used.add(letters[index])
    return letters


def show_keyed(control: QPushButton, label: str, letter: str) -> None:
    """Underlines the letter. It is pressed alone, so Qt's Alt shortcut is taken off again."""
    shown = (
        label
        if len(label) <= LONGEST_LABEL
        else f"{label[: LONGEST_LABEL - KEPT_END - 1]}…{label[-KEPT_END:]}"
    )
    at = next((at for at, one in enumerate(shown) if one.lower() == letter), None)
    text = literal(shown) if at is None else f"{literal(shown[:at])}&{literal(shown[at:])}"
    if text != control.text():
        control.setText(text)
        control.setShortcut(QKeySequence())
        control.setAccessibleName(label)
