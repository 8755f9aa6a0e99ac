"""The monkey's gestures on the ground, where a point chosen blindly would seldom hit a token or a door."""

from collections import Counter

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton
from shiboken6 import isValid

from cran_desktop.viewmodels.ground.overlays import Frame, Handles
from cran_desktop.views.screens.campaign.maps_page import MapsPage
from cran_desktop.views.screens.fight.ground_card import GroundCard
from cran_desktop.views.screens.fight.presenting.fog_bar import FogBar
from cran_desktop.views.shared.ground import DrawingBar, GroundCanvas
from cran_desktop.views.shared.maps.grid_controls import GridControls
from tests import map_files
from tests.monkey.hands import LEFT, MODIFIERS, PLAIN, Hands
from tests.monkey.widgets import in_sight

ARROWS = ["Left", "Right", "Up", "Down"]
KEYS = [
    *ARROWS,
    *(f"Shift+{arrow}" for arrow in ARROWS),
    *["Return", "Esc", "PgDown"] * 2,
    *["Ctrl+Left", "Ctrl+Right", "PgUp", "Shift+PgDown", "Space", "Del", "Backspace", "Ctrl+A"],
    *["Home", "=", "-", "F6", "F11"],
]
KEYS_IN_A_DRAG = ["Esc", "Space", "Return", "Del", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+L", "F11", "Home"]
# How likely each is to be aimed at, if one is in view.
TARGETS = {"ground": 5, "token": 3, "acting token": 3, "door": 3, "wall": 1, "zone": 1, "handle": 3, "TV": 2}


def write_map_files(folder):
    """A picture with a grid and one with none, a Universal VTT file, and a picture that is cut short."""
    lined = map_files.as_file(map_files.drawn(560, 420, square=35))
    return [
        map_files.written(folder, "yard 16x12.png", lined),
        map_files.written(folder, "field.jpg", map_files.picture("JPEG")),
        map_files.written(folder, "cellar.dd2vtt", map_files.universal_vtt(lined, 6, (16, 12))),
        map_files.written(folder, "torn.png", lined[:200]),
    ]


def ground_in(window):
    """The Fight screen's card of the ground or the Maps page, if one is in sight."""
    return next((one for _, one in in_sight(window) if isinstance(one, GroundCard | MapsPage)), None)


class GroundHands(Hands):
    """Hands that aim at what is on a canvas. `met` counts what they did there, at what, and with which tool."""

    def __init__(self, say, files):
        super().__init__(say)
        self._files = files
        self.met = Counter()

    def on_the_ground(self, page):
        """The gestures for a page that `ground_in` gave, with their weights."""
        canvas = page.canvas
        maps = {self.drop_map: 4, self.paste_map: 1}
        if not canvas.isVisible():
            return {_on(page, gesture): 10 * weight for gesture, weight in maps.items()}
        bars = [one for _, one in in_sight(page) if isinstance(one, DrawingBar | FogBar | GridControls)]
        on_canvas = {
            self.click: 14,
            self.drag: 16,
            self.drag_and_press: 4,
            self.double_click: 4,
            self.right_click: 5,
            self.scroll: 2,
            self.hover: 3,
            self.press_ground_keys: 12,
            **maps,
        }
        return {
            **{_on(canvas, gesture): weight for gesture, weight in on_canvas.items()},
            **{_on(bar, self.click_beside): 14 for bar in bars},
            _on(page, self.click_beside): 14,
        }

    def _note(self, canvas, what):
        screen = "fight" if isinstance(canvas.parent(), GroundCard) else "maps"
        self.met[f"{screen}: {what}"] += 1
        self.met[f"{screen}: with {type(canvas._in_hand).__name__}"] += 1

    def _widget(self, front, weight):
        return front if isinstance(front, GroundCanvas) else super()._widget(front, weight)

    def _aim(self, front, verb, weight):
        if not isinstance(front, GroundCanvas):
            return super()._aim(front, verb, weight)
        target, spot = self._target(front)
        self.say(f"{verb} the {target} at {spot.x()}, {spot.y()} with {type(front._in_hand).__name__}")
        self._note(front, f"{verb} {target}")
        return front, spot

    def _target(self, canvas):
        """The kind of a thing that is in view, and its pixel."""
        spots = {"ground": [self._spot(canvas)[1]]}
        for kind, point in _things_on(canvas):
            if canvas.camera.box.contains(point):
                spots.setdefault(kind, []).append(canvas.pixel_of(point))
        [kind] = self.random.choices(list(spots), [TARGETS[one] for one in spots])
        return kind, self.random.choice(spots[kind])

    def _way(self, surface, start):
        if isinstance(surface, GroundCanvas) and self.random.random() < 0.4:
            return self._target(surface)[1] - start
        return super()._way(surface, start)

    def _modifier(self):
        return self.random.choice([*MODIFIERS, Qt.KeyboardModifier.AltModifier])

    def click_beside(self, page):
        """On one of the buttons or lists of a page or a bar, however small."""
        surface, spot = self._aim(page, "click", lambda one: isinstance(one, QPushButton | QComboBox))
        QTest.mouseClick(surface, LEFT, PLAIN, spot)

    def hover(self, canvas):
        _, spot = self._aim(canvas, "point at", None)
        none = Qt.MouseButton.NoButton
        where = QPointF(spot)
        moved = QMouseEvent(QEvent.Type.MouseMove, where, canvas.mapToGlobal(where), none, none, PLAIN)
        QApplication.sendEvent(canvas, moved)
        canvas.tip_at(spot)

    def drag_and_press(self, canvas):
        """A key in the middle of a drag, which may take away what is being dragged."""
        key = self.random.choice(KEYS_IN_A_DRAG)
        _, start = self._aim(canvas, "interrupt a drag of", None)
        way = self._way(canvas, start)
        self.say(f"  with {key}")
        QTest.mousePress(canvas, LEFT, PLAIN, start)
        QTest.mouseMove(canvas, start + way * 0.5)
        QTest.keySequence(QApplication.focusWidget() or canvas, QKeySequence(key))
        QTest.mouseMove(canvas, start + way)
        QTest.mouseRelease(canvas, LEFT, PLAIN, start + way)

    def press_ground_keys(self, canvas):
        """A few in a row, for as long as the canvas keeps the keyboard."""
        canvas.setFocus(Qt.FocusReason.TabFocusReason)
        for key in self.random.choices(KEYS, k=self.random.randint(1, 4)):
            if isValid(canvas) and canvas.hasFocus():
                self.say(f"press {key} on the ground with {type(canvas._in_hand).__name__}")
                self._note(canvas, "key")
                QTest.keySequence(canvas, QKeySequence(key))

    def drop_map(self, target):
        path = self._pick(self._files, lambda one: one.name)
        self.say(f"drop {path.name}")
        self.met[f"drop {path.name}"] += 1
        dragged = QMimeData()
        dragged.setUrls([QUrl.fromLocalFile(str(path))])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(target, kind(QPoint(9, 9), Qt.DropAction.CopyAction, dragged, LEFT, PLAIN))

    def paste_map(self, target):
        """The picture stays on the clipboard, for the menus' commands to find."""
        self.say("copy a picture, and press Ctrl+V")
        self.met["paste a picture"] += 1
        QApplication.clipboard().setImage(map_files.drawn().toqimage().copy())
        QTest.keySequence(QApplication.focusWidget() or target, QKeySequence("Ctrl+V"))


def _on(widget, gesture):
    return lambda _: gesture(widget)


def _things_on(canvas):
    """Yields a key of TARGETS with a point in metres, for each thing that the pointer can take hold of."""
    for token in canvas.state.tokens:
        yield "acting token" if token.face.acting else "token", token.at
    for wall in canvas.state.scenery.walls:
        middle = ((wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2)
        yield "door" if wall.door else "wall", middle
    for zone in canvas.state.scenery.zones:
        yield "zone", zone.label_at
    for overlay in canvas._wanted_overlays():
        if isinstance(overlay, Handles):
            yield from (("handle", point) for point in overlay.points)
        elif isinstance(overlay, Frame):
            box = overlay.box
            x, y = box.centre
            yield from (
                ("TV", edge) for edge in ((box.left, y), (box.right, y), (x, box.top), (x, box.bottom))
            )
