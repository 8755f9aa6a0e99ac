import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views import kit
from tests.gestures import last_toast, type_in

MARKUP = "<b>Tom & Jerry"
LEFT = Qt.MouseButton.LeftButton


def refuse(*_):
    raise Refusal("The sword is too heavy.")


def tip_of(widget):
    return QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()


def test_users_text_stays_text(shown):
    pressed, text = kit.button(MARKUP, tip=MARKUP), kit.label(MARKUP)
    shown(pressed, text)
    assert pressed.shortcut().isEmpty()
    assert tip_of(pressed) == MARKUP
    assert text.sizeHint().width() >= text.fontMetrics().horizontalAdvance(MARKUP)


def test_a_disabled_control_says_why_and_then_gets_its_own_tip_back(qapp):
    pressed = kit.button("Cast", tip="Roll to cast.")
    kit.allow(pressed, "No spell is known.")
    assert (pressed.isEnabled(), tip_of(pressed)) == (False, "No spell is known.")
    kit.allow(pressed, "")
    assert (pressed.isEnabled(), tip_of(pressed)) == (True, "Roll to cast.")


def test_enter_presses_a_button_and_its_refusal_is_shown(shown, qtbot):
    pressed = kit.button("Lift", refuse)
    window = shown(pressed)
    qtbot.keyClick(pressed, Qt.Key.Key_Return)
    assert last_toast(window) == "The sword is too heavy."


def test_a_button_that_unfinished_typing_takes_away_does_nothing(shown):
    applied = []
    chance = kit.spin("Chance", 1, 99)
    pressed = kit.button("Apply", lambda: applied.append(True))
    chance.valueChanged.connect(pressed.hide)
    shown(chance, pressed)
    type_in(chance, "30")
    pressed.click()
    assert (chance.value(), applied) == (30, [])


def test_a_refused_tick_is_taken_back(shown, qtbot):
    box = kit.check("Worn", refuse)
    window = shown(box)
    qtbot.keyClick(box, Qt.Key.Key_Space)
    assert not box.isChecked()
    assert last_toast(window)


def test_a_menu_is_filled_afresh_and_its_refusals_reach_the_window(shown):
    names = ["Axe"]
    opener = kit.menu_button("Add", lambda menu: [kit.add_action(menu, name, refuse) for name in names])
    window = shown(opener)
    opener.menu().aboutToShow.emit()
    names.append("Bow")
    opener.menu().aboutToShow.emit()
    assert [action.text() for action in opener.menu().actions()] == ["Axe", "Bow"]
    opener.menu().actions()[0].trigger()
    assert last_toast(window) == "The sword is too heavy."


def two_choices():
    box = kit.combo("Weapon")
    kit.fill_combo(box, [("axe", "Axe"), ("bow", "Bow")])
    return box


def two_tabs():
    bar = kit.TabBar()
    bar.addTab("Gear")
    bar.addTab("Spells")
    return bar


@pytest.mark.parametrize(
    "make", [lambda: kit.spin("HP", -9), lambda: kit.decimal_spin("kg", -9), two_choices, two_tabs]
)
def test_the_wheel_scrolls_the_page_and_changes_nothing(shown, make):
    control, filler = make(), QWidget(minimumHeight=2000)
    page = kit.scrolled(kit.column(control, filler))
    window = shown(page)
    control.setFocus()
    QTest.wheelEvent(window.windowHandle(), control.mapTo(window, QPoint(9, 9)), QPoint(0, -120))
    assert page.verticalScrollBar().value() > 0
    assert {control.property("value"), control.property("currentIndex")} == {0, None}


def test_refilling_a_combo_keeps_the_choice_and_sends_no_signal(qtbot):
    box = two_choices()
    box.setCurrentIndex(1)
    with qtbot.assertNotEmitted(box.currentIndexChanged):
        kit.fill_combo(box, [("club", "Club"), ("axe", "Axe"), ("bow", "Bow")])
    assert box.currentData() == "bow"


def test_refilling_an_editable_combo_keeps_what_was_typed(qapp):
    box = two_choices()
    box.setEditable(True)
    box.setEditText("Wolves")
    kit.fill_combo(box, [("axe", "Axe")], box.currentText())
    assert box.currentText() == "Wolves"


def test_a_stepper_at_its_limit_does_not_hand_the_keys_to_the_next_number(shown, qtbot):
    steps = []
    strength = kit.Stepper("Strength", lambda step: strength.set_value(18, why_not_higher="The most."))
    shown(strength, kit.Stepper("Agility", steps.append))
    strength.plus.setFocus()
    for _ in range(2):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert (strength.number.text(), steps) == ("18", [])


@pytest.mark.parametrize(("multiple", "chosen"), [(False, ["b"]), (True, ["a", "b"])])
def test_chips_take_one_choice_or_several(shown, qtbot, multiple, chosen):
    chips = kit.Chips(multiple=multiple)
    chips.set_options([("a", "Attack"), ("b", "Press")], "a")
    shown(chips)
    with qtbot.waitSignal(chips.chosen) as signal:
        qtbot.mouseClick(chips.chip("b"), LEFT)
    assert (signal.args, chips.chosen_keys()) == (["b"], chosen)


def test_a_reused_chip_stands_for_its_new_option(shown, qtbot):
    chips = kit.Chips()
    chips.set_options([("a", "Attack", "", "Stunned."), ("b", "Press")])
    shown(chips)
    first, second = chips.chip("a"), chips.chip("b")
    chips.set_options([("c", "Guard")])
    qtbot.mouseClick(first, LEFT)
    assert (chips.chosen_key(), first.text(), second.isVisible()) == ("c", "Guard", False)


def test_chips_added_later_are_tabbed_to_where_they_stand(shown, qtbot):
    before, chips, after = kit.button("Before"), kit.Chips(), kit.button("After")
    chips.add_extra(kit.button("More"))
    shown(before, chips, after)
    chips.set_options([("a", "A"), ("b", "B")])
    before.setFocus()
    reached = []
    for _ in range(4):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget().text())
    assert reached == ["A", "B", "More", "After"]


def test_long_names_wrap_or_shorten_but_never_widen_the_window(shown):
    chips, card, box = kit.Chips(), kit.Card("Very long " * 40), kit.combo("Weapon")
    chips.set_options([(str(number), "Long name " * number) for number in range(1, 12)])
    kit.fill_combo(box, [("a", "Long name " * 20)])
    window = shown(card, box, chips, size=(300, 700))
    assert window.width() == 300
    assert all(chips.rect().contains(chips.chip(str(number)).geometry()) for number in range(1, 12))
    assert card.heading.shown_text().endswith("…")


def test_a_list_whose_text_was_wiped_stays_empty_for_typing_when_it_is_filled_again(qtbot):
    box = kit.combo("Side")
    qtbot.addWidget(box)
    box.setEditable(True)
    kit.fill_combo(box, [("Foes", "Foes")], box.currentText())
    assert box.currentText() == "Foes"
    box.lineEdit().selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Backspace)
    kit.fill_combo(box, [("Foes", "Foes"), ("Guards", "Guards")], box.currentText())
    assert box.currentText() == ""
