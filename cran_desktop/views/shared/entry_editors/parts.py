"""The small editors that a line of an EditableRows is made from."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cran_desktop.rules.model.fields import DescribedField
from cran_desktop.views.kit import (
    BoundLine,
    Changed,
    Editor,
    combo,
    fill_combo,
    guarded,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.editable_rows import EditableRow

Options = Callable[[], Iterable[tuple[Any, str]]]


def choice_editor(name: str, options: Options, changed: Changed) -> Editor:
    """A drop-down list, whose options are asked for each time a value is shown."""
    box = combo(name)
    box.activated.connect(guarded(box, changed))
    return Editor(box, box.currentData, lambda value: fill_combo(box, options(), value), wide=True)


def location_editor(locations: Callable[[], Iterable[str]], changed: Changed) -> Editor:
    """A drop-down list of hit locations. One that a record has stays among them."""
    box = combo("Location")
    box.activated.connect(guarded(box, changed))

    def write(held: str) -> None:
        names = dict.fromkeys(["", *locations(), held])
        fill_combo(box, [(name, name or "nothing") for name in names], held)

    return Editor(box, box.currentData, write)


def number_editor(field: DescribedField, changed: Changed, prefix: str = "") -> Editor:
    """A narrow field for a whole number."""
    box = spin(field.spec.label, int(field.spec.low), int(field.spec.high))
    box.setPrefix(prefix)
    box.setFixedWidth(scaled(84 if prefix else 68))
    box.valueChanged.connect(guarded(box, changed))
    return Editor(box, box.value, partial(show_value, box))


def text_editor(name: str, changed: Changed, placeholder: str) -> Editor:
    """A line of text."""
    line = BoundLine(name, lambda _: changed(), placeholder)
    return Editor(line, lambda: line.text().strip(), line.show_text, wide=True)


def record_line(
    record_type: type, parts: dict[str, Editor], shows: Callable[[Any], dict[str, bool]]
) -> EditableRow:
    """The line for one record, from an editor for each field.

    `shows` says, for a record, which of the parts that are not always there have a meaning.
    """

    def write(record: Any) -> None:
        for name, part in parts.items():
            part.write(getattr(record, name))
            part.widget.setVisible(shows(record).get(name, True))

    def read() -> Any:
        values = {name: part.read() for name, part in parts.items()}
        unused = {name for name, is_shown in shows(record_type(**values)).items() if not is_shown}
        return record_type(**{name: value for name, value in values.items() if name not in unused})

    return EditableRow(list(parts.values()), read, write)
