"""What is in sight in a window, found by walking it, and what each thing shows."""

from collections import Counter

from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from cran_desktop.views.kit.field_note import FieldNote
from cran_desktop.views.shared.ground.view import GroundView

MOST_ROWS = 40
MOST_COLUMNS = 12


def in_sight(parent, path=""):
    """Yields each visible widget within one window, after a path that is the same in any window like it."""
    seen = Counter()
    for child in parent.children():
        if not isinstance(child, QWidget) or not child.isVisible() or child.isWindow():
            continue
        if _comes_and_goes(child):
            continue
        kind = type(child).__name__
        if (
            kind == "_Spot"
        ):  # A figure keeps them from body to body, so their order depends on whom it has shown.
            kind += f" {child.accessibleName().partition(',')[0]} "
        its_path = f"{path}/{kind}{seen[kind] or ''}"
        seen[kind] += 1
        yield its_path, child
        yield from in_sight(child, its_path)


def _comes_and_goes(widget):
    """Whether it is the clock that decides if a widget shows: messages, scroll bars, and a field's fading button."""
    is_message = isinstance(widget, FieldNote) or widget.property("role") == "toast"
    is_scroll_bar = widget.objectName() in ("qt_scrollarea_hcontainer", "qt_scrollarea_vcontainer")
    return is_message or is_scroll_bar or widget.inherits("QLineEditIconButton")


def name_of(widget):
    """What to call a widget in a report."""
    name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    return f"{type(widget).__name__} {name[:40]!r}"


def shown_by(window):
    """All that a main window's screen and top bar say, by each widget's path."""
    return {path: _shown_in(widget) for path, widget in in_sight(window.centralWidget())}


def _shown_in(widget):
    """A ground is known by what is on it, and any other widget that paints itself by what it tells a screen reader."""
    shown = [widget.accessibleName(), widget.accessibleDescription(), widget.isEnabled()]
    if isinstance(widget, QAbstractButton):
        shown += [widget.text(), widget.isChecked()]
    elif isinstance(widget, QLabel | QLineEdit):
        shown.append(widget.text().strip())  # A field keeps a space just typed, which its record drops.
    elif isinstance(widget, QPlainTextEdit | QTextEdit):
        shown.append(widget.toPlainText().strip())
    elif isinstance(widget, QComboBox):
        shown.append(widget.currentText())
    elif isinstance(widget, QAbstractItemView) and not widget.inherits("QHeaderView"):
        shown.append(_cells(widget.model()))
    elif isinstance(widget, GroundView):
        state = widget.state
        tokens = [
            one._replace(face=one.face._replace(selected=False, targeted=False)) for one in state.tokens
        ]
        shown += [tokens, state.fog, state.scenery]
    return shown


def _cells(model):
    is_list = isinstance(model, QAbstractListModel) or model.inherits("QAbstractListModel")
    columns = 1 if is_list else min(model.columnCount(), MOST_COLUMNS)
    cells = []
    for row in range(min(model.rowCount(), MOST_ROWS)):
        for column in range(columns):
            index = model.index(row, column)
            cells.append(str(index.data(Qt.ItemDataRole.AccessibleTextRole) or index.data() or ""))
    return cells


def is_combo_list(window):
    return window.inherits("QComboBoxPrivateContainer")
