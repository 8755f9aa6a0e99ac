from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character.quick import QuickFoe
from cran_desktop.rules.cran.entries import Spell, Style
from cran_desktop.rules.cran.equipment import Armour, Weapon
from cran_desktop.views import kit
from tests.gestures import last_toast

BOW = Weapon(
    id="bow", name="Bow", damage="1d6", weight=0.125, max_damage=0, ammunition="retired", two_handed=True
)


def choices(kind):
    return [(f"{kind}-{number}", f"{kind} {number}") for number in range(3)]


def type_over(qtbot, field, text):
    field.setFocus()
    field.selectAll()
    qtbot.keyClick(field, Qt.Key.Key_Delete)
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize(
    "record",
    [
        BOW,
        Armour(id="cap", name="Cap", covers=("head", "eye"), description="Two\nlines"),
        Style(id="style", name="Style", weapons=("weapon-2", "retired", "weapon-0")),
        Spell(id="spell", name="Spell", college="college-1", resistance="WIL"),
        Spell(id="spell", name="Spell", college="college-1"),
    ],
)
def test_a_record_comes_back_as_it_was_shown(qtbot, record):
    form = kit.RecordForm(type(record), choices)
    with qtbot.assertNotEmitted(form.edited):
        form.show_record(record)
    assert replace(record, **form.values()) == record


def test_a_new_form_holds_the_defaults_and_then_what_is_typed(shown, qtbot):
    form = kit.RecordForm(QuickFoe)
    shown(form)
    assert QuickFoe(**form.values()) == QuickFoe()
    type_over(qtbot, form.widget("name"), " Orc ")
    type_over(qtbot, form.widget("strength"), "14")
    assert QuickFoe(**form.values()) == QuickFoe(name="Orc", strength=14)


def test_emptying_an_optional_number_means_none(shown, qtbot):
    saved = []
    form = kit.RecordForm(Weapon, only=["max_damage"], commit=lambda *change: saved.append(change))
    shown(form)
    type_over(qtbot, form.widget("max_damage"), "12")
    type_over(qtbot, form.widget("max_damage"), "")
    assert saved == [("max_damage", 12), ("max_damage", None)]


@pytest.mark.parametrize(
    ("field", "typed", "reason"), [("damage", "lots", "Damage"), ("name", "", "Name"), ("hp", "9", "Not now")]
)
def test_a_refused_value_is_put_back_with_the_reason(shown, qtbot, field, typed, reason):
    def refuse(*_):
        raise Refusal("Not now.")

    form = kit.RecordForm(Weapon, choices, commit=refuse)
    window = shown(form)
    form.show_record(BOW)
    type_over(qtbot, form.widget(field), typed)
    assert last_toast(window).startswith(reason)
    assert replace(BOW, **form.values()) == BOW


def test_references_are_added_in_order_and_removed_by_a_click(shown, qtbot):
    form = kit.RecordForm(Style, choices, only=["weapons"])
    shown(form)
    chips = form.widget("weapons")
    menu = chips.findChild(QMenu)
    for place in (2, 0, 0):
        menu.aboutToShow.emit()
        menu.actions()[place].trigger()
    qtbot.mouseClick(chips.chip("weapon-0"), Qt.MouseButton.LeftButton)
    assert form.values() == {"weapons": ("weapon-2", "weapon-1")}
