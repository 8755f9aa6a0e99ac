from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.cran.body import HUMAN_LOCATIONS
from cran_desktop.views.cran.figure import Figure
from cran_desktop.views.cran.figure_drawing import Drawing, Part
from cran_desktop.views.kit.theme import LIGHT

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def figure(qtbot):
    made = Figure()
    qtbot.addWidget(made)
    made.resize(240, 340)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


@pytest.fixture
def picked(figure):
    heard = []
    figure.picked.connect(heard.append)
    return heard


def test_each_location_is_picked_by_its_shape_and_by_its_label(figure, picked, qtbot):
    for location in HUMAN_LOCATIONS:
        qtbot.mouseClick(figure, LEFT, pos=figure.drawing().labels[location].center().toPoint())
        box = figure.spot(location).geometry()
        qtbot.mouseClick(
            figure,
            LEFT,
            pos=box.center() if location != "head" else (box.center() + box.topLeft() + box.topRight()) / 3,
        )
    assert picked == [location for location in HUMAN_LOCATIONS for _ in range(2)]


def test_a_figure_that_is_only_shown_picks_nothing(figure, picked, qtbot):
    figure.set_interactive(False)
    qtbot.mouseClick(figure, LEFT, pos=figure.spot("body").geometry().center())
    assert picked == []


def test_the_arrow_keys_reach_every_location(figure, picked, qtbot):
    figure.focus_on("head")
    keys = Qt.Key
    for key in [
        keys.Key_Up,
        *[keys.Key_Down] * 5,
        keys.Key_Right,
        *[keys.Key_Up] * 3,
        keys.Key_Left,
        keys.Key_Right,
        keys.Key_Up,
    ]:
        qtbot.keyClick(QApplication.focusWidget(), key)
        qtbot.keyClick(QApplication.focusWidget(), keys.Key_Return)
    assert set(picked) == set(HUMAN_LOCATIONS)


def test_a_screen_reader_hears_each_locations_state(figure):
    figure.set_parts({"left foot": Part(2, 2, 1, "incapacitated"), "head": Part(heat=1, note="26%")})
    assert figure.spot("left foot").accessibleName() == "Left foot, 2 damage, 2 HP, out of action, DR 1"
    assert figure.spot("head").accessibleName() == "Head, 26%"


def test_a_new_wound_is_drawn(figure):
    before = figure.grab().toImage()
    figure.set_parts({"left leg": Part(1, 5)})
    middle = figure.spot("left leg").geometry().center()
    assert figure.grab().toImage().pixelColor(middle) != before.pixelColor(middle)


@pytest.mark.parametrize("size", [(220, 260), (240, 260), (240, 700), (274, 400), (900, 300), (600, 900)])
@pytest.mark.parametrize("text_pixels", [11, 17, 27])
@pytest.mark.parametrize(
    "part", [Part(0, 4), Part(120, 120, 15, "permanent"), Part(dr=3, heat=0.5, note=">99%")]
)
def test_labels_are_never_clipped_and_never_overlap(qapp, size, text_pixels, part):
    room = QRectF(0, 0, *size)
    labels = Drawing(room, dict.fromkeys(HUMAN_LOCATIONS, part), text_pixels).labels
    assert [location for location in HUMAN_LOCATIONS if not room.contains(labels[location])] == []
    assert [pair for pair in combinations(labels, 2) if labels[pair[0]].intersects(labels[pair[1]])] == []


def test_on_paper_each_state_looks_different_without_colour(qapp):
    def printed(state):
        page = QImage(600, 900, QImage.Format.Format_RGB32)
        page.fill("white")
        with QPainter(page) as painter:
            painter.scale(900 / 380, 900 / 380)
            Drawing(QRectF(0, 0, 600 * 380 / 900, 380), {"left leg": Part(5, 5, 0, state)}, 0).paint(
                painter, LIGHT
            )
        thigh = [page.pixelColor(x, y) for x in range(325, 355) for y in range(500, 560)]
        return sum(pixel.lightness() > 240 for pixel in thigh)

    assert 0 == printed("hurt") < printed("incapacitated") < printed("permanent")
