"""A form made from the description of a record's fields."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.views.kit.fields import Changed, Choices, Editor, editor_for, starting_value
from cran_desktop.views.kit.flow_layout import flow
from cran_desktop.views.kit.layout import column
from cran_desktop.views.kit.text import ElidedLabel, set_tip
from cran_desktop.views.kit.text_fields import BoundText
from cran_desktop.views.kit.theme import scaled


class RecordForm(QWidget):
    """A form for the fields of a Checked dataclass. `record_type(**form.values())` makes one.

    `choices(kind)` gives the (id, name) pairs that a reference may hold. `editors` maps a field's name to a function
    that takes the callback for changes and returns an Editor; a field with no editor of any sort is left out.
    Each valid change goes to `commit(field, value)`, whose Refusal puts the old value back, and then to `edited`.
    """

    edited = Signal(str)

    def __init__(
        self,
        record_type: type,
        choices: Choices = lambda _: (),
        *,
        only: Sequence[str] | None = None,
        skip: Collection[str] = (),
        editors: Mapping[str, Callable[[Changed], Editor]] | None = None,
        commit: Callable[[str, Any], object] | None = None,
        columns: int = 2,
    ) -> None:
        super().__init__()
        self._commit = commit
        self._record_id = ""
        self._fields = {field.name: field for field in described_fields(record_type)}
        self._accepted: dict[str, object] = {}
        self.editors: dict[str, Editor] = {}
        for name in self._fields if only is None else only:
            if name in skip:
                continue
            changed = partial(self._changed, name)
            own = (editors or {}).get(name)
            editor = own(changed) if own else editor_for(self._fields[name], changed, choices)
            if editor:
                self.editors[name] = editor
                self._write(name, starting_value(self._fields[name]))
        self._lay_out(columns)

    def show_record(self, record: object) -> None:
        """Fills the form, without a signal. Call `flush_typing` first if it is another record than the one shown."""
        self._record_id = getattr(record, "id", "")
        for name in self.editors:
            self._write(name, getattr(record, name))

    def values(self) -> dict[str, Any]:
        return {name: editor.read() for name, editor in self.editors.items()}

    def widget(self, name: str) -> QWidget:
        return self.editors[name].widget

    def select_name(self) -> None:
        """Puts the keyboard in the name with all of it selected, so that typing replaces it."""
        name = self.widget("name")
        assert isinstance(name, QLineEdit)
        name.setFocus()
        name.selectAll()

    def _write(self, name: str, value: object) -> None:
        self._accepted[name] = value
        editor = self.editors[name]
        if isinstance(editor.widget, BoundText):
            editor.widget.show_text(str(value), self._record_id)
        else:
            editor.write(value)

    def _changed(self, name: str) -> None:
        value = self.editors[name].read()
        # With nothing to commit to, a mistake stays in sight until the record is made from `values`.
        if self._commit:
            before = self._accepted[name]
            self._accepted[name] = value
            try:
                self._fields[name].spec.check(value)
                self._commit(name, value)
            except Refusal:
                self._accepted[name] = before
                # Text fields put their own text back, once the user has finished typing.
                if self._fields[name].type is not str or self._fields[name].spec.refers:
                    self._write(name, before)
                raise
        self.edited.emit(name)

    def _lay_out(self, columns: int) -> None:
        """Fields side by side under their labels, then the ticks, then long text."""
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        ticks = [name for name, editor in self.editors.items() if isinstance(editor.widget, QCheckBox)]
        long = [name for name in self.editors if self._fields[name].spec.long]
        page = column(grid)
        self.setLayout(page)
        cell = 0
        for name, editor in self.editors.items():
            set_tip(editor.widget, self._fields[name].spec.help)
            if name not in ticks + long:
                span = columns if editor.wide else 1
                cell += -cell % span
                grid.addLayout(_labelled(self._fields[name], editor), *divmod(cell, columns), 1, span)
                cell += span
        for index in range(columns):
            grid.setColumnStretch(index, 1)
        if ticks:
            page.addLayout(flow(*map(self.widget, ticks), spacing=10))
        for name in long:
            page.addLayout(_labelled(self._fields[name], self.editors[name]))
        page.addStretch()


def _labelled(field: DescribedField, editor: Editor) -> QVBoxLayout:
    caption = ElidedLabel(field.spec.label, "small")
    set_tip(caption, field.spec.help)
    editor.widget.setAccessibleName(field.spec.label)
    if not editor.wide:
        # A spin box asks for the width of its largest number, which would make the columns uneven.
        editor.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        editor.widget.setMinimumWidth(scaled(84))
    return column(caption, editor.widget, spacing=3)
