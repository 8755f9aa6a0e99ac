import re
from itertools import product
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QFontInfo, QImage

from cran_desktop.views.kit import Card, label, theme

TONES = ("good", "warn", "harm", "party", "foes")


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.fixture
def app(qapp):
    before = theme.colours().name
    theme.apply_theme(qapp, "light")
    yield qapp
    theme.apply_theme(qapp, before)


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=lambda colours: colours.name)
def test_text_has_enough_contrast_on_every_surface(colours):
    named = vars(colours) | theme.tints(colours)
    pairs = [
        *product(("text", "muted", "accent", *TONES), ("window", "card", "raised", "hover", "chosen")),
        *product(("on_fill",), ("miss", "defended", "shield", "hit")),
        *product(("on_accent",), ("accent", "accent_hover")),
        *((ink, f"{tone}_tint") for tone in TONES for ink in (tone, "text")),
    ]
    assert [pair for pair in pairs if contrast(named[pair[0]], named[pair[1]]) < 4.5] == []


def test_open_windows_follow_a_change_of_theme_and_text_size(app, qtbot):
    card, text = Card("Gear"), label("Sword", "title")
    card.body.addWidget(text)
    qtbot.addWidget(card)
    card.show()
    for mode, scale, colours, pixels in (("dark", 1, theme.DARK, 19), ("light", 2, theme.LIGHT, 38)):
        theme.apply_theme(app, mode, scale)
        assert card.grab().toImage().pixelColor(6, 20).name() == colours.card
        assert (QFontInfo(text.font()).family(), text.font().pixelSize()) == ("Inter", pixels)


@pytest.mark.parametrize("mode", ["dark", "light"])
def test_every_picture_in_the_style_sheet_loads(app, mode):
    theme.apply_theme(app, mode)
    paths = set(re.findall(r'url\("(.+?)"\)', app.styleSheet()))
    assert paths
    assert [Path(path).name for path in paths if QImage(path).isNull()] == []
