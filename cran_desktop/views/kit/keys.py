"""What keys mean, on every system."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
# On a Mac the key marked "delete" is Backspace, and its laptops have no other.
BACKSPACE_DELETES = sys.platform == "darwin"


def send_key(keys: QKeyCombination) -> None:
    """Presses a key in whatever has the focus. Shortcuts hear it too."""
    if focused := QApplication.focusWidget():
        press = QKeyEvent(QEvent.Type.KeyPress, keys.key(), keys.keyboardModifiers())
        QApplication.sendEvent(focused, press)


def pass_on_as_delete(event: QKeyEvent) -> bool:
    """On a Mac, presses Delete for a Backspace that no text field has taken. Says whether it did."""
    if not BACKSPACE_DELETES or event.key() != Qt.Key.Key_Backspace or event.isAutoRepeat():
        return False
    send_key(QKeyCombination(Qt.Key.Key_Delete))
    return True
