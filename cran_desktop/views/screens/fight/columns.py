"""How the Fight screen's cards are arranged, by whether there is a ground and by the room that the window has."""

from typing import Literal

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.kit import STRETCH, Card, column, holder, scrolled
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.room import CLOSE_UP_HEIGHT, Room

Arrangement = Literal["plain", "wide", "ground", "tall", "stacked", "whole"]
WITHOUT_GROUND = ("plain", "wide")
CLOSE_UP_BENEATH = ("tall", "stacked")
# For each part of a splitter: its first size, and its share of any more room.
Parts = tuple[tuple[int, int], ...]

_WIDE_WINDOW = 1700
_WHOLE_CLOSE_UP = 300
_PLAIN: Parts = ((228, 2), (520, 5), (290, 2), (280, 2))
_WITH_GROUND: Parts = ((228, 0), (520, 0), (580, 1))
_WITH_WIDE_GROUND: Parts = ((264, 0), (580, 0), (1030, 1))
_ORDER_AND_REST: Parts = ((280, 0), (1600, 1))
_TURN_AND_CLOSE_UP: Parts = ((900, 3), (700, 2))
_GROUND_ABOVE: Parts = ((420, 5), (225, 2))
_BENEATH: Parts = ((338, 1), (234, 2))


def arrangement_for(has_ground: bool, plays: bool, room: Room, window_width: int) -> Arrangement:
    """The arrangement that suits a window, unless the GM gives all of it to the ground."""
    has_spare_height = plays and room >= Room.SPARE
    if not has_ground:
        return "wide" if has_spare_height and window_width >= scaled(_WIDE_WINDOW) else "plain"
    if not has_spare_height:
        return "ground"
    return "stacked" if room == Room.AMPLE else "tall"


class _Remembered(QSplitter):
    """A splitter whose sizes are kept as a preference."""

    def __init__(self, preferences: Preferences, orientation: Qt.Orientation) -> None:
        super().__init__(orientation, childrenCollapsible=False)
        self._preferences = preferences
        self._key = ""
        self._parts: Parts = ()
        self.splitterMoved.connect(lambda: preferences.set(self._key, self.saveState()))

    def hold(self, key: str, parts: Parts, *widgets: QWidget) -> None:
        """Takes these widgets, from wherever they are, at the sizes that are remembered under the key."""
        self._key = key
        self._parts = parts
        for index, (widget, (_, share)) in enumerate(zip(widgets, parts, strict=True)):
            self.insertWidget(index, widget)
            self.setStretchFactor(index, share)
            widget.show()
            widget.raise_()  # A splitter stacks each beneath the last, and a screen reader would read them backwards.
        self.restore_sizes()

    def restore_sizes(self) -> None:
        if not self.restoreState(self._preferences.get(self._key, QByteArray())):
            self.setSizes([size for size, _ in self._parts])


class Middle(QStackedWidget):
    """The turn or the preparation. While it `is_slim`, it is only as high as the page on show needs."""

    is_slim = False

    def sizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.sizeHint() if page and self.is_slim else super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        """That of the page on show. The other's may still be for an earlier size of text."""
        page = self.currentWidget()
        return page.minimumSizeHint() if page else super().minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return not self.is_slim and super().hasHeightForWidth()


class Columns(QWidget):
    """The turn order, the turn, the close-up, the log and the ground, in splitters.

    Beneath the turn, the close-up shares its place with `victims_card`. So the turn keeps its height for an area.
    """

    def __init__(
        self, preferences: Preferences, order: QWidget, middle: Middle, close_up: QWidget, log: QWidget
    ) -> None:
        super().__init__()
        self._preferences = preferences
        self._text_scale = preferences.text_scale
        preferences.changed.connect(self._follow_text_size)
        self._order = order
        self._middle = middle
        self.victims_place = column(STRETCH)
        self.victims_card = Card()
        self.victims_card.body.addWidget(scrolled(self.victims_place))
        self.close_up_place = holder(column(close_up, self.victims_card))
        self.victims_card.hide()
        self._log = log
        self._across = _Remembered(preferences, Qt.Orientation.Horizontal)
        self._right = _Remembered(preferences, Qt.Orientation.Vertical)
        self._beside = _Remembered(preferences, Qt.Orientation.Horizontal)
        self._turn = _Remembered(preferences, Qt.Orientation.Vertical)
        self._ground: QWidget | None = None
        self._whole = column((self._across, 1))
        self.setLayout(self._whole)
        self.without_ground()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_text_size()

    def _follow_text_size(self) -> None:
        """A splitter widens a card for larger text, but never narrows it again."""
        if self.isVisible() and self._text_scale != self._preferences.text_scale:
            self._text_scale = self._preferences.text_scale
            # Later, when the cards have been redrawn and know how small they can be.
            QTimer.singleShot(0, self, self._restore_sizes)

    def _restore_sizes(self) -> None:
        for splitter in (self._across, self._right, self._beside, self._turn):
            if splitter.count():
                splitter.restore_sizes()

    def _take_apart(self) -> None:
        cards = (self._order, self._middle, self.close_up_place, self._log, self._ground)
        for widget in filter(None, (*cards, self._right, self._beside, self._turn)):
            widget.setParent(self)
            widget.hide()  # Or one that is left over would be shown with the screen, and take its clicks.

    def without_ground(self) -> None:
        self._take_apart()
        self._across.hold("fight_columns", _PLAIN, self._order, self._middle, self.close_up_place, self._log)

    def with_log_beneath(self, turn_height: int) -> None:
        """The turn beside the close-up, only as high as it needs to be, and the log beneath both."""
        self._take_apart()
        self._beside.hold("fight_turn_and_close_up", _TURN_AND_CLOSE_UP, self._middle, self.close_up_place)
        parts = ((turn_height, 0), (scaled(CLOSE_UP_HEIGHT), 1))
        self._right.hold(f"fight_above_log_{turn_height}", parts, self._beside, self._log)
        self._across.hold("fight_order_and_rest", _ORDER_AND_REST, self._order, self._right)

    def with_ground(self, ground: QWidget) -> None:
        self._take_apart()
        self._ground = ground
        self._beside.hold("fight_beneath_ground", _BENEATH, self.close_up_place, self._log)
        self._right.hold("fight_ground_height", _GROUND_ABOVE, ground, self._beside)
        self._hold_with_ground(self._middle, self._right)

    def with_tall_turn(self, ground: QWidget, turn_height: int) -> None:
        """The close-up beneath the turn, which leaves the log all the width beneath the ground."""
        self._take_apart()
        self._ground = ground
        parts = ((turn_height, 0), (scaled(CLOSE_UP_HEIGHT), 1))
        self._turn.hold(f"fight_turn_height_{turn_height}", parts, self._middle, self.close_up_place)
        self._right.hold("fight_ground_height", _GROUND_ABOVE, ground, self._log)
        self._hold_with_ground(self._turn, self._right)

    def with_tall_ground(self, ground: QWidget, turn_height: int) -> None:
        """The close-up and the log beneath the turn, which leaves the ground all the height."""
        self._take_apart()
        self._ground = ground
        parts = ((turn_height, 0), (scaled(_WHOLE_CLOSE_UP), 0), (scaled(CLOSE_UP_HEIGHT), 1))
        self._turn.hold(f"fight_stack_{turn_height}", parts, self._middle, self.close_up_place, self._log)
        self._hold_with_ground(self._turn, ground)

    def _hold_with_ground(self, middle: QWidget, right: QWidget) -> None:
        is_wide = self.window().width() >= scaled(_WIDE_WINDOW)
        parts = tuple((scaled(size), share) for size, share in _WITH_WIDE_GROUND) if is_wide else _WITH_GROUND
        self._across.hold("fight_columns_with_ground", parts, self._order, middle, right)

    def with_whole_ground(self, ground: QWidget) -> None:
        """The ground alone, with the turn as a strip beneath it."""
        self.with_ground(ground)
        self._order.hide()
        self._beside.hide()
        self._whole.addWidget(self._middle)
