"""Letters and digits on any keyboard layout.

A Latin letter counts as what is printed on its key, so B is B on French and German keyboards. Where a layout has no
such letter, as Russian, or no digit without Shift, as French, the key counts as what it is on a US keyboard.
"""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from cran_desktop.views.kit.keys import held_keys, send_key

COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier

# The PC's scan codes, which Windows gives. X11 and Wayland add 8 to them.
_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
_BY_SCAN_CODE = {first + at: key for first, row in _ROWS.items() for at, key in enumerate(row)}
_X11_OFFSET = 8
_END_OF_LATIN = 0x370  # In Unicode. Greek and Cyrillic come next.
# macOS gives Qt no scan code, but its virtual keys (kVK_ANSI_A and so on) are positions too.
_BY_VIRTUAL_KEY = dict(enumerate("asdfhgzxcv§bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm"))


def us_key(event: QKeyEvent, platform: str = sys.platform) -> str:
    """What the key in that position types on a US keyboard, if it is a letter or a digit."""
    if platform == "darwin":
        key = _BY_VIRTUAL_KEY.get(event.nativeVirtualKey(), "")
        return key if key.isalnum() else ""
    offset = 0 if platform == "win32" else _X11_OFFSET
    return _BY_SCAN_CODE.get(event.nativeScanCode() - offset, "")


def letters_of(event: QKeyEvent, platform: str = sys.platform) -> tuple[str, ...]:
    """The letter typed, in lower case, and after one of another alphabet the Latin letter of its key."""
    typed = event.text().lower()
    if not typed.isalpha():
        return ()
    latin = "" if typed.isascii() else us_key(event, platform)
    return (typed, latin) if latin.isalpha() else (typed,)


def digit_of(event: QKeyEvent, platform: str = sys.platform) -> str:
    """The digit of a key on the number pad or in the top row, whatever that key types."""
    if Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return chr(event.key())
    key = us_key(event, platform)
    return key if key.isdecimal() else ""


def pass_on_as_latin(event: QKeyEvent) -> bool:
    """Presses Ctrl+Z for a Ctrl+Я that nothing has taken, and so on. Says whether it did.

    Qt does this itself, but on X11 only if a Latin layout is installed beside the other.
    """
    latin = us_key(event)
    is_other_alphabet = _END_OF_LATIN <= event.key() <= sys.maxunicode and chr(event.key()).isalpha()
    with_control = event.modifiers() & COMMANDING == Qt.KeyboardModifier.ControlModifier
    if not (with_control and is_other_alphabet and latin.isalpha()):
        return False
    send_key(QKeyCombination(event.modifiers(), Qt.Key(ord(latin.upper()))))
    return True


def key_name(event: QKeyEvent) -> str:
    """A key as tools name it. The number pad's keys are the same as the others."""
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(event.key())
    return QKeySequence(QKeyCombination(held_keys(event), key)).toString()
