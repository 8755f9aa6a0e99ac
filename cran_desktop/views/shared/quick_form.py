"""A foe or an object typed in as a few numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from cran_desktop.rules.model.fields import Checked
from cran_desktop.viewmodels.shared.quick_numbers import entry_choices, resulting_numbers
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Dialog, RecordForm, label
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import window_of


class QuickForm(RecordForm):
    """The form of a quick foe or object. Its owner places `result`, which says what the numbers come to."""

    def __init__(self, workspace: Workspace, form_type: type[Checked], columns: int) -> None:
        super().__init__(form_type, partial(entry_choices, workspace), columns=columns)
        self._workspace = workspace
        self._form_type = form_type
        self.result = label(role="strong", wrap=True)
        self.edited.connect(self.show_result)
        self.show_result()

    def showEvent(self, event: QShowEvent) -> None:
        """Offers the entries that the campaign has by now."""
        for editor in self.editors.values():
            if isinstance(editor.widget, QComboBox):
                editor.write(editor.read())
        super().showEvent(event)

    def show_result(self) -> None:
        self.result.setText(resulting_numbers(self._workspace, self._form_type, self.values()))

    def filled_in(self) -> Checked:
        """What is typed. Raises Refusal if a field is wrong."""
        return self._form_type(**self.values())


def ask_for_numbers(
    parent: QWidget,
    title: str,
    form_type: type[Checked],
    add: Callable[[Checked], object],
    ok_text: str = "Add to the foes",
) -> QuickForm:
    """Opens a quick form in a dialog, and gives `add` what is typed."""
    dialog = Dialog(parent, title)
    form = QuickForm(window_of(parent).workspace, form_type, columns=3)
    dialog.body.addWidget(form)
    dialog.body.addWidget(form.result)
    dialog.add_buttons(ok_text, lambda: add(form.filled_in()))
    form.result.setMinimumHeight(2 * form.result.fontMetrics().lineSpacing())  # It may come to wrap.
    dialog.resize(scaled(460), 0)
    dialog.open()
    form.select_name()
    return form
