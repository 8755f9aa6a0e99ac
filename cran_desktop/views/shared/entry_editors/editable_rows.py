"""A short list that is edited in place, a line for each item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from cran_desktop.views.kit import (
    STRETCH,
    Changed,
    Editor,
    allow,
    button,
    column,
    flush_typing,
    holder,
    label,
    row,
)
from cran_desktop.views.kit.theme import scaled


@dataclass(frozen=True)
class EditableRow:
    """The controls for one item. A `wide` part takes a share of the spare room."""

    parts: Sequence[Editor]
    read: Callable[[], Any]
    write: Callable[[Any], object]


class EditableRows(QWidget):
    """`new(items)` gives the item to add. With `rank`, which captions each place, the order can be changed.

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
        self._lines: list[tuple[EditableRow, QWidget, QLabel]] = []
        self._count = 0
        self._box = column(spacing=4)
        self._adder = button(f"+ Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}", self._add)
        self.setLayout(column(self._box, row(self._adder, STRETCH), spacing=4))

    def editor(self) -> Editor:
        return Editor(self, lambda: tuple(self._items()), self._write, wide=True)

    def _items(self) -> list[Any]:
        return [line.read() for line, _, _ in self._lines[: self._count]]

    def _write(self, items: Sequence[Any]) -> None:
        self._count = len(items)
        while len(self._lines) < len(items):
            self._add_line(len(self._lines))
        for index, (line, widget, caption) in enumerate(self._lines):
            widget.setVisible(index < len(items))
            if index < len(items):
                line.write(items[index])
                caption.setText(self._rank(index) if self._rank else "")

    def _add_line(self, index: int) -> None:
        line = self._make_line()
        caption = label(role="muted")
        which = f"{self._noun} {index + 1}"
        controls = [part.widget for part in line.parts]
        for control in controls:
            control.setAccessibleName(f"{control.accessibleName()} ({which})")
        layout = row(caption, *((part.widget, int(part.wide)) for part in line.parts), spacing=4)
        widget = holder(layout)
        caption.setFixedWidth(scaled(32))
        caption.setVisible(bool(self._rank))
        buttons = [button("×", partial(self._remove, index), small=True, flat=True, name=f"Remove {which}")]
        if self._rank:
            buttons.insert(0, button("↑", partial(self._raise, index), small=True, name=f"Move {which} up"))
            allow(buttons[0], "" if index else "It is already the first.")
        for one in buttons:
            layout.addWidget(one)
        self._box.addWidget(widget)
        self._lines.append((line, widget, caption))
        # A new widget comes last in its window's tab order, wherever it stands.
        for control in [*controls, *buttons]:
            QWidget.setTabOrder(self._adder, control)
            QWidget.setTabOrder(control, self._adder)

    def _edit(self, change: Callable[[list[Any]], object]) -> None:
        flush_typing()
        items = self._items()
        change(items)
        self._write(items)
        self._changed()

    def _add(self) -> None:
        self._edit(lambda items: items.append(self._new(items)))
        self._lines[self._count - 1][0].parts[0].widget.setFocus()

    def _remove(self, index: int) -> None:
        self._adder.setFocus()
        self._edit(lambda items: items.pop(index))

    def _raise(self, index: int) -> None:
        self._edit(lambda items: items.insert(index - 1, items.pop(index)))
