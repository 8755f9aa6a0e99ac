"""The dialog for a thing that is made up for one sheet."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.views.kit import (
    STRETCH,
    Dialog,
    RecordForm,
    add_action,
    combo,
    fill_combo,
    label,
    row,
    scrolled,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.list_editors import ListEditors
from cran_desktop.views.shared.entry_editors.parts import location_editor

_AROUND_THE_FORM = 190  # In pixels: the title, the likeness and the buttons.


class OneOffDialog(Dialog):
    """A form with the thing's fields, which opens with its name selected."""

    def __init__(self, parent: QWidget, one_off: OneOff) -> None:
        super().__init__(parent, one_off.title)
        self._one_off = one_off
        editors = ListEditors(one_off.workspace, one_off.options).of(one_off.thing_type)
        editors["belongs_to"] = partial(location_editor, lambda: one_off.limbs)
        self.form = RecordForm(
            one_off.thing_type,
            one_off.options,
            skip=one_off.skipped,
            editors=editors,
            columns=4,
        )
        if one_off.present:
            self.form.show_record(one_off.present)
        self.body.addWidget(scrolled(self.form), 1)
        self._like = combo(one_off.likeness_caption)
        if one_off.likenesses:
            fill_combo(self._like, one_off.likenesses)
            self.body.addLayout(row(label(one_off.likeness_caption), self._like, STRETCH))
        self.add_buttons(one_off.ok_text, self._store)
        height = self.form.sizeHint().height() + scaled(_AROUND_THE_FORM)
        self.resize(scaled(660), min(height, self.screen().availableGeometry().height() - scaled(60)))
        self.form.select_name()

    def _store(self) -> None:
        self._one_off.confirm(self.form.values(), self._like.currentData() or "")


def add_one_offs(menu: QMenu, one_offs: Iterable[OneOff], ask: Callable[[OneOff], object]) -> None:
    """Adds a command for each kind of thing, which calls `ask` to open its dialog."""
    for one_off in one_offs:
        add_action(menu, f"{one_off.thing_type.noun.capitalize()}…", partial(ask, one_off))
