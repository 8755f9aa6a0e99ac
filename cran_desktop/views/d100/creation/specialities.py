"""The fields in which a step asks which language, science or instrument."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.viewmodels.characters.states import (
    Options,
)
from cran_desktop.views.kit import (
    ElidedLabel,
    clear,
    column,
    row,
)

Field = TypeVar("Field", bound=QLineEdit)


class SpecialityFields(Generic[Field]):
    """A field for each question, in `layout`. Tab reaches the first `after` that control.

    `make` gets a skill's id and its question, and returns the field for it.
    """

    def __init__(self, after: QWidget, make: Callable[[str, str], Field]) -> None:
        self.layout = column()
        self.fields: list[Field] = []
        self._after = after
        self._make = make
        self._questions: Options = ()

    def ask(self, questions: Options) -> None:
        """Makes new fields, unless the questions are the same as before."""
        if questions == self._questions:
            return
        self._questions = questions
        clear(self.layout)
        self.fields = []
        before = self._after
        for skill_id, question in questions:
            field = self._make(skill_id, question)
            self.layout.addLayout(row(ElidedLabel(question), (field, 1)))
            QWidget.setTabOrder(before, field)
            self.fields.append(field)
            before = field

    def focus_unnamed(self) -> bool:
        """Puts the keyboard in the first field that is blank, and says whether there is one."""
        for field in self.fields:
            if not field.text().strip():
                field.setFocus()
                return True
        return False
