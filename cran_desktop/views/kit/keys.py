"""What keys mean, on every system."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
# On a Mac the key marked "delete" is Backspace, and its laptops have no other.
BACKSPACE_DELETES = sys.platform == "darwin"
_Modifier = Qt.KeyboardModifier
_BESIDES_SHIFT = (
    _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier | _Modifier.GroupSwitchModifier
)


def held_keys(event: QKeyEvent, *, but_shift: bool = False) -> Qt.KeyboardModifier:
    """The modifier keys that are held. Qt counts being on the number pad as one, which this does not.

    It names those to keep, since on Windows `& ~modifier` takes away the others too.
    """
    return event.modifiers() & (_BESIDES_SHIFT if but_shift else _BESIDES_SHIFT | _Modifier.ShiftModifier)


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
