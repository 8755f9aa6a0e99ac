"""The keys of a fight on French, German and Russian keyboards, as each platform reports them."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.views.shared.key_positions import digit_of, letters_of

Modifier = Qt.KeyboardModifier
PLATFORMS = ("linux", "win32", "darwin")
# By what the key types on a US keyboard: X11's key code, Windows' scan code, and macOS's virtual key.
CODES = {
    "2": (11, 0x03, 0x13),
    "0": (19, 0x0B, 0x1D),
    "q": (24, 0x10, 0x0C),
    "y": (29, 0x15, 0x10),
    "p": (33, 0x19, 0x23),
    "d": (40, 0x20, 0x02),
    "h": (43, 0x23, 0x04),
    ";": (47, 0x27, 0x29),
    "z": (52, 0x2C, 0x06),
    "m": (58, 0x32, 0x2E),
}


def key(position, typed, modifiers=Modifier.NoModifier, platform=sys.platform):
    """The key in a US keyboard's `position`, on a layout where it types something else."""
    code = CODES[position][PLATFORMS.index(platform)]
    scan_code, virtual_key = (0, code) if platform == "darwin" else (code, 0)
    return QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), modifiers, scan_code, virtual_key, 0, typed)


def send(*events):
    for event in events:
        QApplication.processEvents()
        QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("position", "typed", "letters", "digit"),
    [
        ("2", "é", ("é",), "2"),
        ("0", "à", ("à",), "0"),
        ("q", "a", ("a",), ""),
        ("m", ",", (), ""),
        ("y", "z", ("z",), ""),
        (";", "ö", ("ö",), ""),
        ("p", "з", ("з", "p"), ""),
        ("m", "Ь", ("ь", "m"), ""),
    ],
)
def test_a_latin_letter_counts_as_printed_and_any_other_key_by_its_place(
    platform, position, typed, letters, digit
):
    event = key(position, typed, platform=platform)
    assert (letters_of(event, platform), digit_of(event, platform)) == (letters, digit)


def test_on_a_french_keyboard_alt_and_the_second_key_choose_the_second_enemy(table):
    send(key("2", "é", Modifier.AltModifier), key("2", "é"))
    assert (table.screen.turn.target, table.screen.pane.prompts.field.text()) == ("Troll", "")
    send(key("2", "2", Modifier.ShiftModifier))
    assert table.screen.pane.prompts.field.text() == "2"


def test_on_a_russian_keyboard_a_manoeuvre_a_location_a_defence_and_undo_have_their_keys(table):
    send(key("h", "р"), key("h", "Р", Modifier.ShiftModifier), key("d", "в"))
    pending = table.scene.fight.pending
    assert (pending.command.manoeuvre, pending.command.location) == ("heavy-blow", "head")
    assert [given.answer for given in pending.given] == ["dodge"]
    send(key("z", "я", Modifier.ControlModifier))
    assert (table.scene.fight.pending, table.screen.pane.prompts.field.text()) == (None, "")


def test_the_number_pads_enter_rolls_and_with_control_resumes_the_fight(table):
    table.screen.fights.pause()
    QApplication.processEvents()
    QTest.keyClick(
        table.window.windowHandle(), Qt.Key.Key_Enter, Modifier.ControlModifier | Modifier.KeypadModifier
    )
    assert table.scene.fight.status == "running"
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_3, Modifier.KeypadModifier)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Enter, Modifier.KeypadModifier)
    assert "Ansa misses Orc with the sword." in table.log
