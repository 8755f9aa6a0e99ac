from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views import kit
from tests.gestures import last_toast


def test_a_dialog_stays_open_on_a_refusal_and_leaves_its_message_to_the_window(shown, qtbot):
    window, amount = shown(), kit.spin("Exp")
    dialog = kit.Dialog(window, "Award")

    def award():
        if not amount.value():
            raise Refusal("Give at least 1 exp.")
        kit.toast(dialog, f"Gave {amount.value()} exp.")

    dialog.body.addWidget(amount)
    dialog.add_buttons("Give", award)
    dialog.open()
    qtbot.keyClick(amount, Qt.Key.Key_Return)
    assert (dialog.isVisible(), dialog.problem.text()) == (True, "Give at least 1 exp.")
    amount.selectAll()
    qtbot.keyClicks(amount, "12")
    qtbot.keyClick(amount, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: not isValid(dialog))
    assert last_toast(window) == "Gave 12 exp."


def test_a_popover_stays_on_screen_takes_the_keys_and_closes_on_escape(shown, qtbot):
    anchor, amount = kit.button("Wound"), kit.spin("Damage")
    window = shown(anchor, size=(100, 40))
    room = window.screen().availableGeometry()
    window.move(room.right() - 100, room.bottom() - 40)
    popover = kit.Popover(anchor, "Right arm")
    amount.setMinimumWidth(300)
    popover.body.addWidget(amount)
    popover.open()
    assert room.contains(popover.geometry())
    assert QApplication.focusWidget() is amount
    with qtbot.waitSignal(popover.closed):
        qtbot.keyClick(amount, Qt.Key.Key_Escape)


def test_a_popover_of_fixed_width_is_tall_enough_for_its_wrapped_text(shown):
    anchor, words = kit.button("Correct"), kit.label("The dog misses with its bite. " * 6, wrap=True)
    shown(anchor)
    popover = kit.Popover(anchor)
    popover.setFixedWidth(150)
    popover.body.addWidget(words)
    popover.open()
    assert words.height() >= words.heightForWidth(words.width())
