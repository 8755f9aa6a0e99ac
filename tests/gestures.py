"""What a user does to a window, for tests that click and type."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFrame, QLabel, QWidget

from cran_desktop.views.kit import Popover


def _names(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName(), text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def find(parent, name, kind=QWidget):
    """The one visible control with this text or accessible name."""
    QApplication.processEvents()
    found = [one for one in parent.findChildren(kind) if one.isVisible() and name in _names(one)]
    assert len(found) == 1, f"{len(found)} controls are called {name!r}"
    return found[0]


def click(parent, name):
    """Clicks the one visible button or tick with this name, which must be enabled."""
    control = find(parent, name, QAbstractButton)
    assert control.isEnabled(), f"{name!r} is disabled: {control.toolTip()}"
    spot = control.rect().center()
    spot.setX(min(spot.x(), 10))
    QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=spot)


def pick(menu, text):
    """Chooses from a menu, or from a button's."""
    menu = menu.menu() if isinstance(menu, QAbstractButton) else menu
    menu.aboutToShow.emit()
    actions = {one.text().replace("&", "").split("\t")[0]: one for one in menu.actions() if one.isVisible()}
    actions |= {name[3:]: one for name, one in actions.items() if name[1:3] == "  "}  # Without its digit.
    assert text in actions, f"{text!r} is not among {list(actions)}"
    assert actions[text].isEnabled(), f"{text!r} is disabled"
    actions[text].trigger()
    return actions[text].menu()


def press(keys):
    """A key such as "Ctrl+Z", to whatever has the focus."""
    QApplication.processEvents()
    QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))


def type_in(field, text, enter=False):
    """Replaces what the field holds."""
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    for letter in text:
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, field, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier.NoModifier
        )
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)


def open_windows(window):
    """The window's dialogs and popovers that are open."""
    return [one for kind in (QDialog, Popover) for one in window.findChildren(kind) if one.isVisible()]


def opened(window):
    """The dialog or popover that is in front."""
    QApplication.processEvents()
    return open_windows(window)[-1]


def texts(parent):
    """All that its visible labels say."""
    QApplication.processEvents()
    return "\n".join(one.text() for one in parent.findChildren(QLabel) if one.isVisible())


def choose(box, text):
    """From a drop-down list."""
    index = box.findText(text)
    assert index >= 0, f"{text!r} is not offered"
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(index, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    # With no window manager, nothing else gives the keyboard back after a pop-up.
    box.window().activateWindow()
    QApplication.processEvents()


def click_tab(bar, title):
    QApplication.processEvents()
    number = [bar.tabText(one) for one in range(bar.count())].index(title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())


def click_cell(table, row, column=0):
    index = table.model().index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())


def click_row(table, text, column=0):
    """The first row that has a cell with this text."""
    click_cell(table, next(at for at, row in enumerate(table.rows) if text in row.cells), column)


def last_toast(widget):
    """The latest message over the widget's window, whether or not it has gone by now."""
    frames = widget.window().findChildren(QFrame, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((one.accessibleName() for one in frames if one.property("role") == "toast"), "")
