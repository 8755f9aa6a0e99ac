from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget

from cran_desktop.exchange.cran.figures import figure_named
from cran_desktop.rules.cran.bodies import BODIES
from cran_desktop.views.cran.figure import FigureView
from cran_desktop.views.cran.figure_drawing import Drawing
from cran_desktop.views.cran.figure_parts import Part
from cran_desktop.views.kit.theme import LIGHT

LEFT = Qt.MouseButton.LeftButton
HUMAN = figure_named("human")
OWN = {"soft belly": Part(2, 8), "second head": Part(dr=3)}
UNHURT = Part(0, 4)
DRAWN = BODIES | {"horse": BODIES["four legs"], "swarm": BODIES["formless"]}


def parts_of(name, part=UNHURT):
    return {location.name: part for location in DRAWN[name].locations}


@pytest.fixture
def figure(qtbot):
    made = FigureView()
    made.set_parts(HUMAN, parts_of("human"))
    qtbot.addWidget(made)
    made.resize(274, 390)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


@pytest.fixture
def picked(figure):
    heard = []
    figure.picked.connect(heard.append)
    return heard


@pytest.mark.parametrize("name", DRAWN)
def test_a_figure_draws_the_locations_of_its_body_and_each_pin_is_on_its_own(qapp, name):
    figure = figure_named(name)
    assert {piece.location for piece in figure.pieces} == set(figure.pins) == set(parts_of(name))
    drawing = Drawing(QRectF(0, 0, 900, 900), figure, parts_of(name), 0)
    assert {one: drawing.location_at(point) for one, point in drawing.points.items()} == {
        one: one for one in figure.pins
    }


def test_each_location_is_picked_by_its_shape_its_label_or_its_place_in_the_list(figure, picked, qtbot):
    figure.set_parts(figure_named("winged"), parts_of("winged") | OWN)
    boxes = figure.drawing().labels | figure.drawing().listed
    assert list(figure.drawing().listed) == list(OWN)
    for location in figure.parts:
        qtbot.mouseClick(figure, LEFT, pos=boxes[location].center().toPoint())
        qtbot.mouseClick(figure, LEFT, pos=figure.spot(location).geometry().center())
    assert picked == [location for location in figure.parts for _ in range(2)]


def test_a_drawn_part_that_the_body_lacks_is_not_filled_labelled_or_picked(figure):
    figure.set_parts(figure_named("winged"), parts_of("winged"))
    figure.focus_on("left wing")
    figure.set_chosen("left wing")
    figure.set_parts(figure_named("winged"), parts_of("four legs"))
    assert QApplication.focusWidget() is figure.spot("body")
    assert not figure.spot("left wing").isVisible()
    assert set(figure.drawing().labels) == set(parts_of("four legs"))

    room = QRectF(0, 0, 300, 300)
    wing = Drawing(room, figure_named("winged"), parts_of("winged"), 0).points["left wing"]
    wingless = Drawing(room, figure_named("winged"), parts_of("four legs"), 0)
    assert wingless.location_at(wing) == ""
    assert painted(wingless).pixelColor(wing.toPoint()).name() == "#ffffff"


def test_a_figure_that_is_only_shown_picks_nothing(figure, picked, qtbot):
    figure.set_interactive(False)
    qtbot.mouseClick(figure, LEFT, pos=figure.spot("body").geometry().center())
    assert picked == []


@pytest.mark.parametrize("name", DRAWN)
@pytest.mark.parametrize("size", [(100, 120), (274, 390)])
def test_the_arrow_keys_reach_every_location_from_any_other(qapp, name, size):
    parts = parts_of(name) | OWN
    drawing = Drawing(QRectF(0, 0, *size), figure_named(name), parts, 11)
    for start in parts:
        reached = [start]
        for one in reached:
            beside = {drawing.neighbour(one, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
            reached += beside - set(reached)
        assert set(reached) == set(parts)


def test_the_arrow_keys_follow_the_drawing_and_enter_picks(figure, picked, qtbot):
    figure.set_parts(HUMAN, parts_of("human") | OWN)
    figure.focus_on("right hand")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Left):
        qtbot.keyClick(QApplication.focusWidget(), key)
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert picked == ["left hand", "left leg", "left foot", "second head", "soft belly"]


def test_a_location_that_comes_late_keeps_the_figures_place_in_the_tab_order(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    layout = QVBoxLayout(window)
    before, figure, after = QLineEdit(), FigureView(), QLineEdit()
    for widget in (before, figure, after):
        layout.addWidget(widget)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    figure.set_parts(figure_named("bird"), parts_of("bird"))
    figure.focus_on("left wing")
    before.setFocus()
    for following in (figure.spot("left wing"), after):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        assert QApplication.focusWidget() is following


def test_a_screen_reader_hears_each_locations_state(figure):
    parts = {"left foot": Part(2, 2, 1, "incapacitated"), "head": Part(heat=1, note="26%")}
    figure.set_parts(HUMAN, parts_of("human") | parts | OWN)
    assert figure.spot("left foot").accessibleName() == "Left foot, 0/2 HP, out of action, DR 1"
    assert figure.spot("head").accessibleName() == "Head, 26%"
    assert figure.spot("soft belly").accessibleName() == "Soft belly, 6/8 HP"


def test_a_new_wound_is_drawn(figure):
    before = figure.grab().toImage()
    figure.set_parts(HUMAN, parts_of("human") | {"left leg": Part(1, 4)})
    middle = figure.spot("left leg").geometry().center()
    assert figure.grab().toImage().pixelColor(middle) != before.pixelColor(middle)


@pytest.mark.parametrize("name", DRAWN)
def test_a_small_figure_labels_only_what_is_hurt_and_a_large_one_everything(qapp, name):
    parts = parts_of(name, Part(0, 12, 3))
    hurt = list(parts)[-1]
    parts[hurt] = Part(1, 12, 3)
    assert list(Drawing(QRectF(0, 0, 100, 120), figure_named(name), parts, 11, True).labels) == [hurt]
    assert set(Drawing(QRectF(0, 0, 274, 340), figure_named(name), parts, 11).labels) == set(parts)


@pytest.mark.parametrize("name", DRAWN)
@pytest.mark.parametrize("others", [0, 2, 47])
def test_labels_are_never_clipped_and_never_overlap(qapp, name, others):
    for size, text_pixels, part in (
        ((100, 120), 11, Part(dr=3, heat=0.5, note=">99%")),
        ((220, 260), 11, Part(120, 120, 15, "permanent")),
        ((240, 700), 27, Part(0, 4)),
        ((900, 300), 17, Part(120, 120, 15, "permanent")),
    ):
        room = QRectF(0, 0, *size)
        parts = parts_of(name, part) | {f"{number} tentacle of some length": part for number in range(others)}
        drawing = Drawing(room, figure_named(name), parts, text_pixels)
        boxes = drawing.labels | drawing.listed
        assert len(drawing.listed) == others
        assert [location for location, box in boxes.items() if not room.contains(box)] == []
        assert [pair for pair in combinations(boxes, 2) if boxes[pair[0]].intersects(boxes[pair[1]])] == []


def painted(drawing):
    page = QImage(drawing.room.size().toSize(), QImage.Format.Format_RGB32)
    page.fill("white")
    with QPainter(page) as painter:
        drawing.paint(painter, LIGHT)
    return page


def test_on_paper_each_state_looks_different_without_colour(qapp):
    def printed(state):
        drawing = Drawing(QRectF(0, 0, 500, 900), HUMAN, {"left leg": Part(5, 5, 0, state)}, 0)
        page = painted(drawing)
        around = (QPointF(x, y) for x in range(-12, 12) for y in range(-12, 12))
        shin = (page.pixelColor((drawing.points["left leg"] + one).toPoint()) for one in around)
        return sum(pixel.lightness() > 230 for pixel in shin)

    assert 0 == printed("hurt") < printed("incapacitated") < printed("permanent")
