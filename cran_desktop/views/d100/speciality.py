"""Asking which language, science or instrument."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.views.kit import Dialog, label


def ask_for_speciality(parent: QWidget, skill: str, description: str, take: Callable[[str], object]) -> None:
    dialog = Dialog(parent, f"{skill}: which?")
    field = QLineEdit(maxLength=MAX_NAME)
    field.setAccessibleName("Speciality")
    dialog.body.addWidget(label(f"{description} Each is a rating of its own.".strip(), "muted", wrap=True))
    dialog.body.addWidget(field)

    def confirm() -> None:
        if not field.text().strip():
            raise Refusal(f"Name the speciality of {skill}.")
        take(field.text())

    dialog.add_buttons("Add", confirm)
    dialog.open()
    field.setFocus()
