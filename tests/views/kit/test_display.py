from fractions import Fraction

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QTextDocumentFragment
from PySide6.QtWidgets import QToolTip

from cran_desktop.rules.core.explained import Sum
from cran_desktop.views import kit
from cran_desktop.views.kit.theme import colours, own_colour


def colour_at(widget, share, y=3):
    image = widget.grab().toImage()
    return image.pixelColor(int(image.width() * share), y).name()


def test_tabbing_to_a_number_explains_it(shown, qtbot):
    start, number = kit.button("Start"), kit.ExplainedNumber("AT")
    number.set_sum(Sum.of("<b>style", 6).plus("arm", -3))
    shown(start, number)
    qtbot.keyClick(start, Qt.Key.Key_Tab)
    words = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().split()
    assert words == ["<b>style", "6", "arm", "−3", "AT", "3"]
    assert (number.accessibleName(), number.accessibleDescription()) == ("AT 3", "<b>style 6, arm −3")


def test_odds_are_drawn_to_scale_and_told_in_words(shown):
    bar = kit.OddsBar("Block")
    bar.set_parts([("miss", Fraction(1, 4), "miss"), ("shield", 0, "shield"), ("hit", Fraction(3, 4), "hit")])
    shown(bar)
    assert (colour_at(bar, 0.24), colour_at(bar, 0.26)) == (colours().miss, colours().hit)
    assert bar.accessibleName() == "Block: miss 25%, hit 75%"


@pytest.mark.parametrize(
    ("value", "maximum", "middle"),
    [(12, 26, "track"), (14, 26, "accent"), (10**9, 26, "accent"), (0, 0, "track")],
)
def test_a_meter_fills_to_its_value(shown, value, maximum, middle):
    meter = kit.Meter()
    meter.set_value(value, maximum, [(26, "dead 26")])
    shown(meter)
    assert colour_at(meter, 0.5) == getattr(colours(), middle)


def test_an_avatar_is_the_picture_or_else_initials(shown):
    picture, file = QImage(30, 90, QImage.Format.Format_RGB32), QBuffer()
    picture.fill("#123456")
    picture.save(file, "PNG")
    avatar = kit.Avatar()
    shown(avatar)
    avatar.show_person("Żaneta of Łoś", file.data().data())
    assert colour_at(avatar, 0.5) == "#123456"
    avatar.show_person("Żaneta of Łoś", b"not a picture")
    assert (colour_at(avatar, 0.5), avatar.initials) == (own_colour("Żaneta of Łoś").name(), "ŻŁ")


@pytest.mark.parametrize(
    ("chances", "told"),
    [
        ((Fraction(3, 8), Fraction(1, 4), Fraction(3, 8)), "a 37%, b 25%, c 38%"),
        ((Fraction(1, 3),) * 3, "a 34%, b 33%, c 33%"),
        ((0.905, 0, 0.095), "a 90%, c 10%"),
        ((0.29, 0.57, 0.14), "a 29%, b 57%, c 14%"),
        ((Fraction(215, 216), Fraction(1, 216), 0), "a >99%, b <1%"),
    ],
)
def test_an_odds_bar_adds_up_to_100_and_rounds_its_last_part_as_elsewhere(qapp, chances, told):
    bar = kit.OddsBar()
    bar.set_parts((name, chance, "hit") for name, chance in zip("abc", chances, strict=True))
    assert bar.accessibleName() == told
