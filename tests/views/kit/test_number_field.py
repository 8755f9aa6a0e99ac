import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.views import kit
from tests.gestures import click, last_toast, press, texts, type_in


@pytest.fixture(params=["en_US", "de_DE"])
def locale(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(before)


@pytest.mark.usefixtures("locale")
@pytest.mark.parametrize(
    ("field", "typed", "value", "text"),
    [
        ("weight", "0,5", 0.5, "0.5 kg"),
        ("weight", "12.5", 12.5, "12.5 kg"),
        ("weight", "8 lb", 3.629, "3.629 kg"),
        ("max_range", "300 ft", 91.44, "91.44 m"),
    ],
)
def test_a_form_takes_either_mark_and_converts_units(shown, field, typed, value, text):
    form = kit.RecordForm(Weapon, only=[field])
    shown(form)
    type_in(form.widget(field), typed, enter=True)
    assert (form.values()[field], form.widget(field).text()) == (value, text)


def test_a_running_total_is_changed_once_however_it_is_left(shown):
    money = kit.decimal_spin("Money", -1000, 1000, running_total=True)
    heard = []
    shown(money, kit.button("Next"))
    money.setValue(100)
    money.valueChanged.connect(heard.append)
    for typed in ("+50", "-160", "-10", "20+5", "=-3"):
        type_in(money, typed, enter=True)
        press("Return")
        press("Tab")
    type_in(money, "+4")
    kit.flush_typing()
    press("Tab")
    assert heard == [150, -10, -20, 25, -3, 1]


@pytest.mark.parametrize("leave", ["Return", "Tab"])
@pytest.mark.parametrize(("typed", "cause"), [("1.5", "not a whole number"), ("1,000", "from 0 to 99")])
def test_a_refused_text_stays_with_its_cause_until_escape(shown, typed, cause, leave):
    strength = kit.spin("Min ST", 0, 99)
    window = shown(strength, kit.button("Next"))
    strength.setValue(7)
    type_in(strength, typed)
    press(leave)
    assert (strength.text(), strength.value()) == (typed, 7)
    assert cause in texts(window)
    strength.setFocus()
    press("Esc")
    assert (strength.text(), texts(window)) == ("7", "")


@pytest.mark.parametrize("tracking", [False, True])
def test_no_button_acts_on_the_old_number_while_the_new_one_is_refused(shown, tracking):
    days = kit.spin("Days", 1, 99)
    days.setKeyboardTracking(tracking)
    rested = []
    window = shown(days, kit.button("Rest", lambda: rested.append(days.value())))
    type_in(days, "2,5")
    click(window, "Rest")
    assert (rested, QApplication.focusWidget()) == ([], days)
    type_in(days, "3")
    click(window, "Rest")
    assert (rested, texts(window)) == ([3], "")


def test_a_dialog_with_a_refused_number_can_be_cancelled_but_not_confirmed(shown):
    dialog = kit.Dialog(shown(), "Award")
    amount = kit.spin("Exp")
    given = []
    dialog.body.addWidget(amount)
    dialog.add_buttons("Give", lambda: given.append(amount.value()))
    dialog.open()
    QApplication.processEvents()
    type_in(amount, "lots", enter=True)
    click(dialog, "Give")
    assert (given, dialog.isVisible()) == ([], True)
    click(dialog, "Cancel")
    assert not dialog.isVisible()


def test_a_refused_number_that_goes_out_of_sight_is_told_of(shown):
    count = kit.spin("Count")
    window = shown(count)
    type_in(count, "1.5")
    count.hide()
    assert last_toast(window) == "Count is unchanged. “1.5” is not a whole number."
    assert count.text() == "0"


def test_the_value_that_stands_for_none_cannot_be_typed(shown):
    form = kit.RecordForm(Weapon, only=["max_damage"])
    window = shown(form)
    type_in(form.widget("max_damage"), "12", enter=True)
    type_in(form.widget("max_damage"), "-1", enter=True)
    assert form.values() == {"max_damage": 12}
    assert "It must be from 0" in texts(window)


def test_digits_go_before_the_unit_and_the_arrows_step(shown, qtbot):
    hours = kit.spin("Hours", 1, 99, unit="hours")
    shown(hours)
    assert hours.text() == "1 hour"
    qtbot.keyClick(hours, Qt.Key.Key_End)
    qtbot.keyClicks(hours, "2")
    qtbot.keyClick(hours, Qt.Key.Key_Up)
    assert hours.text() == "13 hours"


def test_a_form_does_not_round_a_value_that_was_not_touched(qapp):
    form = kit.RecordForm(Weapon, only=["weight"])
    form.show_record(Weapon(id="dart", name="Dart", damage="1", weight=0.0625))
    assert form.values() == {"weight": 0.0625}
