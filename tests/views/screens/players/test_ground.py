"""The ground in the players' window: no secret changes a pixel of it, and it repaints little."""

from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from cran_desktop.rules.combat import movement
from cran_desktop.rules.combat.fight import Pending
from cran_desktop.rules.ground.geometry import edges_of
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.screens.players.ground import GroundBoard
from cran_desktop.views.screens.players.window import PlayersWindow
from tests.gestures import find
from tests.map_files import add_map, as_file
from tests.rules.ground.fields import square, wall
from tests.viewmodels.players.dungeon import DOORWAY, PLAIN_WALL, Dungeon

SECRET_DOOR = tuple(replace(one, secret=one.kind == "door") for one in DOORWAY)
PIT = Zone(id="z", name="Pit", corners=square(6, 1, 9, 4), surface="shadow", slow=True, secret=True)
VAULT = tuple(wall(*edge) for edge in edges_of(square(15, 3, 21, 12)))
MOAT = Zone(id="z", name="Moat", corners=square(13, 1, 23, 14), surface="water", slow=True)
NO_EDGES = {"width": 0, "height": 0}
ROOM = tuple(wall(*edge) for edge in edges_of(square(0, 0, 12, 15)))


class Watched(Dungeon):
    """A Dungeon with its players' window open."""

    def open(self, qtbot, campaigns, preferences):
        self.main = QWidget()
        self.window = PlayersWindow(self.main, campaigns, preferences)
        qtbot.addWidget(self.window)
        self.window.resize(780, 440)
        self.window.show()
        pictures_of(self.workspace).finish()
        self.board = find(self.window, "Ground", GroundBoard)

    def content(self):
        """Its pixels, and all that a screen reader or a tooltip could tell."""
        QApplication.processEvents()
        self.board.end_glide()
        parts = [one for one in self.window.findChildren(QWidget) if one.isVisible()]
        words = [(one.accessibleName(), one.accessibleDescription(), one.toolTip()) for one in parts]
        return words, self.board.camera, self.window.grab().toImage()


@pytest.fixture
def watch(qtbot, open_library, preferences):
    made = []

    def watch_one(system="cran", painted=None, **options):
        campaigns = Campaigns(open_library(f"library {len(made)}"))
        workspace = campaigns.start(SYSTEMS[system])
        if painted:
            image = Image.new("RGB", (960, 600), "tan")
            image.paste(painted, (481, 0, 960, 600))
            options["picture"] = add_map(workspace, as_file(image)).picture
        made.append(Watched(workspace, preferences, **options))
        made[-1].open(qtbot, campaigns, preferences)
        return made[-1]

    return watch_one


def play_alike(haunted, plain, assert_alike):
    """Both take the same public steps, and whoever is secret walks about in between."""
    for path in ((9, 2.25), (2.25, 12.75), (9.75, 12.75), (5.25, 5.25)):
        assert_alike()
        if haunted.scene.fight.acting == "far":
            x, y = haunted.scene.position("far").at
            haunted.walk((x + 1, y + 1))
            assert_alike()
        for world in (haunted, plain):
            world.walk(path)
    assert_alike()


@pytest.mark.parametrize(
    ("both", "secret"),
    [
        pytest.param({"kind": "none"}, {"others": {"far": (6, 3)}, "hidden": ["far"]}, id="hidden foe"),
        pytest.param(
            {"kind": "none", **NO_EDGES, "system": "d100"},
            {"others": {"far": (300, 90)}, "hidden": ["far"]},
            id="hidden foe far off",
        ),
        pytest.param({}, {"others": {"far": (20, 3)}}, id="unseen foe"),
        pytest.param({"kind": "none", "walls": PLAIN_WALL}, {"walls": SECRET_DOOR}, id="secret door"),
        pytest.param({"walls": PLAIN_WALL}, {"walls": SECRET_DOOR}, id="secret door in fog"),
        pytest.param({}, {"zones": (replace(PIT, slow=False),)}, id="secret zone"),
        pytest.param(
            {"kind": "none", **NO_EDGES},
            {"zones": (replace(PIT, corners=square(40, 40, 50, 50)),)},
            id="secret zone far off",
        ),
    ],
)
def test_a_secret_changes_neither_the_state_nor_a_pixel(watch, both, secret):
    haunted = watch(**both | secret)
    plain = watch(**both)

    def assert_alike():
        assert haunted.shown() == plain.shown()
        assert haunted.content() == plain.content()

    play_alike(haunted, plain, assert_alike)


@pytest.mark.parametrize(
    ("both", "beyond"),
    [
        pytest.param({}, {"walls": (*DOORWAY, *VAULT), "zones": (MOAT,)}, id="walls and zones"),
        pytest.param({}, {"width": 90}, id="more of the map"),
        pytest.param(
            {"walls": ROOM, **NO_EDGES}, {"walls": (*ROOM, wall((14, 6), (300, 9)))}, id="open ground"
        ),
        pytest.param({"painted": "red"}, {"painted": "blue"}, id="picture"),
    ],
)
@pytest.mark.parametrize("flat", [False, True])
def test_what_lies_under_the_fog_changes_no_pixel(watch, preferences, both, beyond, flat):
    preferences.set("tv_flat", flat)
    haunted = watch(**both | beyond)
    plain = watch(**both)

    def assert_alike():
        assert haunted.shown().ground.focus == plain.shown().ground.focus
        assert replace(haunted.shown(), ground=None) == replace(plain.shown(), ground=None)
        assert haunted.content() == plain.content()

    play_alike(haunted, plain, assert_alike)
    if not flat:
        for world in (haunted, plain):
            world.gm.fog.set_kind("none")
        assert haunted.content() != plain.content()


def test_a_foes_path_is_not_shown_before_it_is_walked(watch):
    world = watch()
    world.skip()
    world.skip()
    before = world.content()
    command = Command(target=world.first, path=((8, 7), (5, 6.75)), steered=True)
    world.change(lambda scene: scene.with_fight(pending=Pending(who="near", command=command)))
    assert world.content() == before


def test_the_ground_has_most_of_the_room_and_on_a_flat_tv_all_of_it(watch):
    world = watch()
    window = world.window
    assert world.board.width() * world.board.height() > 0.55 * window.width() * window.height()
    for name in ("Turn order", "The party", "Log"):
        find(window, name)

    world.presenter.toggle_flat()
    for diagonal in (30, 9):
        world.presenter.true_scale.correct(diagonal)
        QApplication.processEvents()
        assert world.board.size() == window.size()
        ten_cells = world.board.pixel_of((15, 0)).x() - world.board.pixel_of((0, 0)).x()
        assert ten_cells == pytest.approx(10 * world.presenter.true_scale.pixels_per_inch, abs=1)

    world.change(movement.with_ground_on, False)
    assert not world.board.isVisible()
    find(window, "Turn order")


def test_the_view_glides_to_where_the_action_goes(watch, qtbot):
    world = watch(kind="none", width=200, height=200)
    *_, camera, before = world.content()
    world.put("near", (60, 40))
    assert not camera.box.contains((60, 40))
    assert world.board.camera.box.contains((60, 40))
    setting_out = world.board.grab().toImage()
    qtbot.waitUntil(lambda: world.board.grab().toImage() != setting_out)
    assert world.content()[-1] != before


class Painted(QObject):
    """Counts the pixels that a widget repaints."""

    pixels = 0

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.pixels += sum(one.width() * one.height() for one in event.region())
        return False


def test_a_foes_move_repaints_little_of_the_ground_and_none_of_the_party(watch):
    world = watch()
    world.content()
    ground = Painted()
    party = Painted()
    world.board.installEventFilter(ground)
    for card in find(world.window, "The party").findChildren(QWidget):
        card.installEventFilter(party)
    world.put("near", (8, 5))
    QApplication.processEvents()
    assert 0 < ground.pixels < 0.1 * world.board.width() * world.board.height()
    assert party.pixels == 0
