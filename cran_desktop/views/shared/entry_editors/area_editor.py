"""The editor for a weapon's or a spell's area, and for the zone that it leaves."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.area import MAX_AREA, Area, Look, Remains, Shape
from cran_desktop.views.kit import (
    Changed,
    Choices,
    Editor,
    RecordForm,
    column,
    decimal_spin,
    guarded,
    row,
    set_tip,
    show_value,
)
from cran_desktop.views.shared.entry_editors.parts import choice_editor

USUAL_SIZE = 3  # In metres.
_SHAPES = [(None, "One target"), *((shape, shape.capitalize()) for shape in get_args(Shape))]
_LOOKS = [(None, "Over at once"), *((look, f"Stays as {look}") for look in get_args(Look))]


class _AreaForm(QWidget):
    """One drop-down list, until a shape is chosen. The zone's fields are in sight only while it stays."""

    def __init__(self, choices: Choices, resistance: Callable[[Changed], Editor], changed: Changed) -> None:
        super().__init__()
        self._changed = changed
        self._shape = choice_editor("Shape", lambda: _SHAPES, self._edited)
        self._size = decimal_spin("Size of the area", 0, MAX_AREA, 3, unit="m")
        set_tip(self._size, "A circle's radius, or the length of a cone or line.")
        self._size.valueChanged.connect(guarded(self._size, self._edited))
        self._looks = choice_editor("What it leaves", lambda: _LOOKS, self._edited)
        self._zone = RecordForm(
            Remains,
            choices,
            skip=("looks",),
            editors={"resistance": resistance},
            commit=lambda *_: self._edited(),
        )
        parts = (self._shape.widget, self._size, self._looks.widget)
        self.setLayout(column(row(*((part, 1) for part in parts), spacing=4), self._zone))

    def _edited(self) -> None:
        self._show_what_applies()
        self._changed()

    def _show_what_applies(self) -> None:
        has_area = self._shape.read() is not None
        self._size.setVisible(has_area)
        self._looks.widget.setVisible(has_area)
        self._zone.setVisible(has_area and self._looks.read() is not None)
        self._zone.widget("resistance").setEnabled(bool(self._zone.editors["causes"].read()))

    def read(self) -> Area | None:
        shape = self._shape.read()
        looks = self._looks.read()
        if shape is None:
            return None
        stays = Remains(looks=looks, **self._zone.values()) if looks else None
        if stays and not stays.causes:
            stays = stays.but(resistance=None)
        return Area(shape=shape, size=self._size.value(), stays=stays)

    def write(self, area: Area | None) -> None:
        stays = area.stays if area else None
        self._shape.write(area.shape if area else None)
        show_value(self._size, area.size if area else USUAL_SIZE)
        self._looks.write(stays.looks if stays else None)
        self._zone.show_record(stays or Remains())
        self._show_what_applies()


def area_editor(choices: Choices, resistance: Callable[[Changed], Editor], changed: Changed) -> Editor:
    """The editor for an optional Area.

    `choices` gives the situations and conditions that its zone may bring. `resistance` makes the editor of the roll.
    """
    form = _AreaForm(choices, resistance, changed)
    return Editor(form, form.read, form.write, wide=True)
