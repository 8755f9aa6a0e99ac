"""Asking which language, science or instrument."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.viewmodels.d100.abilities import named_speciality
from cran_desktop.views.kit import Dialog, label


def ask_for_speciality(parent: QWidget, skill: str, description: str, take: Callable[[str], object]) -> None:
    """Opens a dialog for the name of a speciality, which goes to `take`."""
    dialog = Dialog(parent, f"{skill}: which?")
    field = QLineEdit(maxLength=MAX_NAME)
    field.setAccessibleName("Speciality")
    dialog.body.addWidget(label(f"{description} Each is a rating of its own.".strip(), "muted", wrap=True))
    dialog.body.addWidget(field)
    dialog.add_buttons("Add", lambda: take(named_speciality(skill, field.text())))
    dialog.open()
    field.setFocus()
