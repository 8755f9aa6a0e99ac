"""A short list that is edited in place, a line for each item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit import (
    STRETCH,
    Changed,
    Editor,
    Pool,
    allow,
    button,
    column,
    divider,
    flush_typing,
    label,
    row,
)
from cran_desktop.views.kit.theme import scaled


@dataclass(frozen=True)
class EditableRow:
    """The controls for one item. A `wide` part takes a share of the spare room.

    Parts that are `below` have a second line. Such items stand apart from each other.
    """

    parts: Sequence[Editor]
    read: Callable[[], Any]
    write: Callable[[Any], object]
    below: Sequence[Editor] = ()


class _Line(QWidget):
    def __init__(self, controls: EditableRow) -> None:
        super().__init__()
        self.controls = controls
        self.caption = label(role="muted")
        self.caption.setFixedWidth(scaled(32))
        self.box = row(self.caption, *((part.widget, int(part.wide)) for part in controls.parts), spacing=4)
        lines = column(self.box, spacing=4)
        if controls.below:
            lines.addLayout(row(*((part.widget, int(part.wide)) for part in controls.below), spacing=4))
            lines.addWidget(divider())
        self.setLayout(lines)


class EditableRows(QWidget):
    """A list with a line of controls for each item, and buttons to add and remove one.

    `new(items)` gives the item to add. With `rank`, which captions each place, the order can be changed.
    Lines are kept and hidden rather than made afresh, so that the focus stays where it is through each save.
    """

    def __init__(
        self,
        noun: str,
        make_line: Callable[[], EditableRow],
        new: Callable[[list[Any]], object],
        changed: Changed,
        rank: Callable[[int], str] | None = None,
    ) -> None:
        super().__init__()
        self._noun = noun
        self._make_line = make_line
        self._new = new
        self._changed = changed
        self._rank = rank
        self._lines = Pool(self._add_line)
        self._box = column(spacing=4)
        article = "an" if noun[0] in "aeiou" else "a"
        self._adder = button(f"+ Add {article} {noun}", self._add)
        self.setLayout(column(self._box, row(self._adder, STRETCH), spacing=4))

    def editor(self) -> Editor:
        """The list as a field of a RecordForm."""
        return Editor(self, lambda: tuple(self._items()), self._write, wide=True)

    def _items(self) -> list[Any]:
        return [line.controls.read() for line in self._lines.shown]

    def _write(self, items: Sequence[Any]) -> None:
        for index, (line, item) in enumerate(self._lines.show_for(items)):
            line.controls.write(item)
            line.caption.setText(self._rank(index) if self._rank else "")

    def _add_line(self, index: int) -> _Line:
        line = _Line(self._make_line())
        which = f"{self._noun} {index + 1}"
        controls = [part.widget for part in (*line.controls.parts, *line.controls.below)]
        for control in controls:
            control.setAccessibleName(f"{control.accessibleName()} ({which})")
        line.caption.setVisible(bool(self._rank))
        buttons = [button("×", partial(self._remove, index), small=True, flat=True, name=f"Remove {which}")]
        if self._rank:
            buttons.insert(0, button("↑", partial(self._raise, index), small=True, name=f"Move {which} up"))
            allow(buttons[0], "" if index else "It is already the first.")
        for one in buttons:
            line.box.addWidget(one)
        self._box.addWidget(line)
        # A new widget comes last in its window's tab order, wherever it stands.
        for control in [*controls, *buttons]:
            QWidget.setTabOrder(self._adder, control)
            QWidget.setTabOrder(control, self._adder)
        return line

    def _edit(self, change: Callable[[list[Any]], object]) -> None:
        flush_typing()
        items = self._items()
        change(items)
        self._write(items)
        self._changed()

    def _add(self) -> None:
        self._edit(lambda items: items.append(self._new(items)))
        self._lines.shown[-1].controls.parts[0].widget.setFocus()

    def _remove(self, index: int) -> None:
        self._adder.setFocus()
        self._edit(lambda items: items.pop(index))

    def _raise(self, index: int) -> None:
        self._edit(lambda items: items.insert(index - 1, items.pop(index)))
