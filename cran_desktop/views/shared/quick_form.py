"""A foe or an object typed in as a few numbers."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.fields import Checked
from cran_desktop.views.kit import Dialog, RecordForm
from cran_desktop.views.kit.theme import scaled


def ask_for_numbers(
    parent: QWidget,
    title: str,
    form_type: type[Checked],
    add: Callable[[Checked], object],
    ok_text: str = "Add to the foes",
) -> RecordForm:
    dialog = Dialog(parent, title)
    form = RecordForm(form_type, columns=3)
    dialog.body.addWidget(form)
    dialog.add_buttons(ok_text, lambda: add(form_type(**form.values())))
    dialog.resize(scaled(460), 0)
    dialog.open()
    form.select_name()
    return form
