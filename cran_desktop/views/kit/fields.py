"""The editor for each type of field that a record can have."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass
from functools import partial
from typing import Any, Literal, get_args, get_origin

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.model.fields import DescribedField
from cran_desktop.views.kit.buttons import check, menu_button
from cran_desktop.views.kit.chips import Chips
from cran_desktop.views.kit.combos import combo, fill_combo
from cran_desktop.views.kit.guards import attempt, guarded
from cran_desktop.views.kit.menus import add_action
from cran_desktop.views.kit.number_field import DecimalSpinBox, SpinBox, decimal_spin, show_value, spin
from cran_desktop.views.kit.text_fields import BoundLine, BoundText
from cran_desktop.views.kit.theme import scaled

Choices = Callable[[str], Iterable[tuple[str, str]]]
# An editor calls this after each change by the user. It raises Refusal for a value that the field rules out.
Changed = Callable[[], None]
NOTHING = "none"
DECIMALS = 3


@dataclass(frozen=True)
class Editor:
    """A widget for one field, with how to read and write its value.

    A `wide` one takes a whole line of the form. `write` must not call `Changed`.
    """

    widget: QWidget
    read: Callable[[], Any]
    write: Callable[[Any], object]
    wide: bool = False


def editor_for(field: DescribedField, changed: Changed, choices: Choices) -> Editor | None:
    """The usual editor for a field. None for one that needs its own, such as a list of effects."""
    optional = type(None) in get_args(field.type)
    kind = get_args(field.type)[0] if optional else field.type
    item = get_args(kind)[0] if get_origin(kind) is tuple else None

    def referred() -> list[tuple[str, str]]:
        return [choice for refers in field.spec.refers for choice in choices(refers)]

    if field.spec.refers and kind is str:
        return _one_of(field, changed, referred, None if field.spec.required else [("", NOTHING)])
    if field.spec.refers and item is str:
        return _references(field, changed, referred)
    if get_origin(kind) is Literal:
        options = [(value, str(value)) for value in get_args(kind)]
        return _one_of(field, changed, lambda: options, [(None, NOTHING)] if optional else None)
    if get_origin(item) is Literal:
        return _some_of(field, changed, get_args(item))
    if kind is bool:
        box = check(field.spec.label, lambda _: changed())
        return Editor(box, box.isChecked, box.setChecked)
    if kind in (int, float):
        return _number(field, changed, whole=kind is int, optional=optional)
    return _text(field, changed) if kind is str else None


def _text(field: DescribedField, changed: Changed) -> Editor:
    spec = field.spec
    if spec.long:
        area = BoundText(spec.label, lambda _: changed())
        area.setFixedHeight(scaled(92))
        return Editor(area, area.toPlainText, area.show_text, wide=True)
    line = BoundLine(spec.label, lambda _: changed(), "such as 2d6+1" if spec.dice else "")
    return Editor(line, lambda: line.text().strip(), line.show_text, wide=field.name == "name")


def _number(field: DescribedField, changed: Changed, *, whole: bool, optional: bool) -> Editor:
    spec = field.spec
    box: SpinBox | DecimalSpinBox
    if whole:
        box = spin(spec.label, int(spec.low), int(spec.high), unit=spec.unit)
    else:
        box = decimal_spin(spec.label, spec.low, spec.high, DECIMALS, unit=spec.unit)
    if optional:
        box.allow_none(NOTHING)
    box.valueChanged.connect(guarded(box, changed))
    # A value with more decimals than the field shows comes back whole, unless the user changes it.
    exact: dict[float, float | None] = {}

    def read() -> float | None:
        if optional and box.value() < spec.low:
            return None
        return exact.get(box.value(), box.value())

    def write(value: float | None) -> None:
        show_value(box, box.minimum() if value is None else value)
        exact.clear()
        exact[box.value()] = value

    return Editor(box, read, write)


def _one_of(
    field: DescribedField,
    changed: Changed,
    options: Callable[[], list[tuple[Any, str]]],
    first: list[tuple[Any, str]] | None,
) -> Editor:
    box = combo(field.spec.label)
    box.activated.connect(guarded(box, changed))

    def write(value: object) -> None:
        offered = [*(first or ()), *options()]
        # A retired entry is no longer offered, but the record must not lose it.
        kept = [(value, str(value))] if value and value not in dict(offered) else []
        fill_combo(box, offered + kept or [("", NOTHING)], value)

    return Editor(box, box.currentData, write)


def _some_of(field: DescribedField, changed: Changed, values: tuple[str, ...]) -> Editor:
    chips = Chips(field.spec.label, multiple=True)
    chips.set_options([(value, value) for value in values])
    chips.chosen.connect(guarded(chips, changed))
    return Editor(chips, lambda: tuple(chips.chosen_keys()), chips.set_chosen, wide=True)


class ReferenceChips(Chips):
    """The entries that a field holds, in the order added, which can matter. A click takes one out."""

    def __init__(self, name: str, options: Callable[[], list[tuple[str, str]]], changed: Changed) -> None:
        super().__init__(name, multiple=True)
        self._offered = options
        self._changed = changed
        self.held: list[str] = []
        self.chosen.connect(lambda key: attempt(self, partial(self.toggle, key)))

    def editor(self) -> Editor:
        return Editor(self, lambda: tuple(self.held), self._write, wide=True)

    def toggle(self, key: str) -> None:
        self._write([one for one in self.held if one != key] if key in self.held else [*self.held, key])
        self._changed()

    def _write(self, keys: Iterable[str]) -> None:
        self.held[:] = keys
        names = dict(self._offered())
        self.set_options([(key, f"{names.get(key, key)}  ×", "Click to take it out.") for key in self.held])


def _references(
    field: DescribedField, changed: Changed, options: Callable[[], list[tuple[str, str]]]
) -> Editor:
    chips = ReferenceChips(field.spec.label, options, changed)

    def fill(menu: QMenu) -> None:
        for key, name in options():
            if key not in chips.held:
                add_action(menu, name, partial(chips.toggle, key))
        if menu.isEmpty():
            menu.addAction("Nothing more to add").setEnabled(False)

    chips.add_extra(menu_button("Add", fill, name=f"Add to {field.spec.label}"))
    return chips.editor()


def starting_value(field: DescribedField) -> object:
    """What a field holds in an empty form."""
    if field.default is not MISSING:
        return field.default
    if field.type in (int, float):
        return max(0, field.spec.low)
    return () if get_origin(field.type) is tuple else ""
