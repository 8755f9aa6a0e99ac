from random import Random

import pytest
from PySide6.QtCore import Qt, qWarning
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import records
from cran_desktop.storage.history import History, ScreenLink
from cran_desktop.viewmodels.shell.navigation import SCREEN_TABS
from cran_desktop.views.kit import button, holder, row
from cran_desktop.views.shell.window import MainWindow
from tests.monkey import errand_runner
from tests.monkey.errands import ERRANDS
from tests.monkey.ground import ground_in
from tests.monkey.hands import Hands
from tests.monkey.monkey import Monkey
from tests.monkey.reach import FEATURES, features_in, known_marks, matching
from tests.monkey.sandbox import Fault

pytestmark = [pytest.mark.no_qt_log, pytest.mark.usefixtures("qapp")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_monkey_finds_nothing_wrong_on_any_screen(tmp_path, system):
    monkey = Monkey(tmp_path, system, seed=1, restyles=False, errands=False)
    monkey.run(80)
    print("Reached:", ", ".join(sorted(monkey.reached)))
    screens = {place.split()[1] for place in monkey.reached if place.startswith("screen")}
    assert screens >= {tab.key for tab in SCREEN_TABS}
    assert any(one.startswith("fight: with") for one in monkey.met)


def test_the_same_seed_makes_the_same_gestures(tmp_path):
    runs = {"first": [], "second": []}
    for name, gestures in runs.items():
        Monkey(tmp_path / name, "d100", seed=2, restyles=False, on_gesture=gestures.append).run(12)
    assert runs["first"] == runs["second"]


def test_each_feature_has_an_errand_and_marks_that_the_app_can_make():
    assert ERRANDS.keys() == FEATURES.keys()
    patterns = " ".join(FEATURES.values()).split()
    assert [one for one in patterns if not matching(one, known_marks())] == []


def test_an_errand_reaches_its_feature_and_that_is_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(errand_runner, "ERRANDS", {"handouts": ERRANDS["handouts"]})
    monkeypatch.setattr(errand_runner, "GESTURES_BETWEEN_ERRANDS", 0)
    monkey = Monkey(tmp_path, "d100", seed=2, restyles=False)
    monkey.run(4)
    assert list(+features_in(monkey.marks)) == ["handouts"]


def only_gesture(monkeypatch, gesture):
    monkeypatch.setattr(Monkey, "_choices", lambda *_: {gesture: 1})


def test_on_the_ground_it_imports_maps_and_aims_at_tokens_and_doors(tmp_path, monkeypatch):
    def on_the_ground(monkey, _):
        def use(window):
            window.reveal(ScreenLink("fight"))
            canvas = ground_in(window).canvas
            if any(wall.door for wall in canvas.state.scenery.walls) and canvas.state.scenery.picture:
                canvas.fit_map()
                monkey._hands.click(canvas)
            else:
                monkey._hands.drop_map(canvas)

        return {use: 1}

    monkeypatch.setattr(Monkey, "_choices", on_the_ground)
    monkey = Monkey(tmp_path, "d100", seed=3, restyles=False, errands=False)
    monkey.run(25)
    assert {"drop cellar.dd2vtt", "saw a picture", "fight: click door", "fight: click token"} <= set(
        monkey.met
    )


def rename(window):
    window.campaigns.rename("Harbour")


def plant_exception(monkeypatch):
    monkeypatch.setattr(MainWindow, "_after_step", lambda _: 1 / 0)


def plant_warning(monkeypatch):
    monkeypatch.setattr(MainWindow, "_after_step", lambda _: qWarning("A layout is set twice"))


def plant_stale_screen(monkeypatch):
    monkeypatch.setattr(MainWindow, "_after_step", lambda _: None)


def plant_forgetful_undo(monkeypatch):
    undo = History.undo

    def undo_all_but_the_records(history):
        with monkeypatch.context() as during:
            during.setattr(records, "store", lambda *_: {})
            return undo(history)

    monkeypatch.setattr(History, "undo", undo_all_but_the_records)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (plant_exception, "ZeroDivisionError"),
        (plant_warning, "Qt warns: A layout is set twice"),
        (plant_stale_screen, "differs from a fresh read"),
        (plant_forgetful_undo, "Undo does not return to the start"),
    ],
)
def test_a_planted_fault_is_found_and_told_with_its_seed(tmp_path, monkeypatch, plant, complaint):
    plant(monkeypatch)
    only_gesture(monkeypatch, rename)
    with pytest.raises(Fault, match=f"(?s){complaint}.*--system d100 --seed 7"):
        Monkey(tmp_path, "d100", seed=7, restyles=False).run(1)


def test_a_new_widget_that_paints_itself_is_clicked_and_dragged_with_no_word_to_the_monkey(qtbot):
    heard = set()

    class Map(QWidget):
        def mousePressEvent(self, event):
            heard.add("press")

        def mouseMoveEvent(self, event):
            heard.add("move")

        def keyPressEvent(self, event):
            heard.add("key")

    Map.__module__ = "cran_desktop.views.map"
    window = holder(row(button("Zoom"), Map(focusPolicy=Qt.FocusPolicy.StrongFocus, minimumWidth=200)))
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    hands = Hands(say=lambda _: None)
    hands.random = Random(1)
    for gesture in [hands.click, hands.drag, hands.press_key] * 5:
        gesture(window)
    assert heard == {"press", "move", "key"}
