"""How the Fight screen's cards are arranged: with no ground, with it in two ways, or with it over the whole window."""

from typing import Literal

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.kit import column
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.room import CLOSE_UP_HEIGHT

Arrangement = Literal["plain", "ground", "tall", "whole"]
# For each part of a splitter: its first size, and its share of any more room.
Parts = tuple[tuple[int, int], ...]

_WHOLE_CLOSE_UP = 220  # The height at which it shows a few facts as well.
_PLAIN: Parts = ((228, 2), (520, 5), (290, 2), (280, 2))
_WITH_GROUND: Parts = ((228, 0), (520, 0), (580, 1))
_GROUND_ABOVE: Parts = ((430, 5), (215, 2))
_BENEATH: Parts = ((338, 1), (234, 2))


class _Remembered(QSplitter):
    """A splitter whose sizes are kept as a preference."""

    def __init__(self, preferences: Preferences, orientation: Qt.Orientation) -> None:
        super().__init__(orientation, childrenCollapsible=False)
        self._preferences = preferences
        self._key = ""
        self.splitterMoved.connect(lambda: preferences.set(self._key, self.saveState()))

    def hold(self, key: str, parts: Parts, *widgets: QWidget) -> None:
        """Takes these widgets, from wherever they are, at the sizes that are remembered under the key."""
        self._key = key
        for index, (widget, (_, share)) in enumerate(zip(widgets, parts, strict=True)):
            self.insertWidget(index, widget)
            self.setStretchFactor(index, share)
            widget.raise_()  # A splitter stacks each beneath the last, and a screen reader would read them backwards.
        if not self.restoreState(self._preferences.get(key, QByteArray())):
            self.setSizes([size for size, _ in parts])

    @property
    def was_moved(self) -> bool:
        """Whether the GM has ever set these sizes."""
        return not self._preferences.get(self._key, QByteArray()).isEmpty()


class Middle(QStackedWidget):
    """The turn or the preparation. While it `is_slim`, it is only as high as the page on show needs."""

    is_slim = False
    laid_out = Signal()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.laid_out.emit()
        return handled

    def sizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.sizeHint() if page and self.is_slim else super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.minimumSizeHint() if page and self.is_slim else super().minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return not self.is_slim and super().hasHeightForWidth()


class Columns(QWidget):
    """The turn order, the turn, the close-up and the log, and with the ground its card above those last two."""

    def __init__(
        self, preferences: Preferences, order: QWidget, middle: Middle, close_up: QWidget, log: QWidget
    ) -> None:
        super().__init__()
        self._order = order
        self._middle = middle
        self._close_up = close_up
        self._log = log
        self._across = _Remembered(preferences, Qt.Orientation.Horizontal)
        self._right = _Remembered(preferences, Qt.Orientation.Vertical)
        self._beneath = _Remembered(preferences, Qt.Orientation.Horizontal)
        self._turn = _Remembered(preferences, Qt.Orientation.Vertical)
        self._whole = column((self._across, 1))
        self.setLayout(self._whole)
        self._put_away(self._beneath)
        self.without_ground()
        middle.laid_out.connect(self._fit_turn, Qt.ConnectionType.QueuedConnection)

    def _fit_turn(self) -> None:
        """Gives a turn that has outgrown its usual height what the close-up beneath it can spare."""
        if not self._turn.isVisible() or self._turn.was_moved:
            return
        turn, close_up = self._turn.sizes()
        more = min(self._middle.sizeHint().height() - turn, close_up - scaled(_WHOLE_CLOSE_UP))
        if more > 0:
            self._turn.setSizes([turn + more, close_up - more])

    def _put_away(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.setParent(self)
            widget.hide()

    def without_ground(self) -> None:
        self._put_away(self._right, self._turn)
        self._across.hold("fight_columns", _PLAIN, self._order, self._middle, self._close_up, self._log)
        self._order.show()

    def with_ground(self, ground: QWidget) -> None:
        self._put_away(self._turn)
        self._beneath.hold("fight_beneath_ground", _BENEATH, self._close_up, self._log)
        self._right.hold("fight_ground_height", _GROUND_ABOVE, ground, self._beneath)
        for widget in (self._order, self._beneath):
            widget.show()
        self._across.insertWidget(2, self._right)
        self._right.show()
        self._across.hold("fight_columns_with_ground", _WITH_GROUND, self._order, self._middle, self._right)

    def with_tall_turn(self, ground: QWidget, turn_height: int) -> None:
        """The close-up beneath the turn, which leaves the log all the width beneath the ground."""
        self._put_away(self._beneath)
        parts = ((turn_height, 0), (scaled(CLOSE_UP_HEIGHT), 1))
        self._turn.hold(f"fight_turn_height_{turn_height}", parts, self._middle, self._close_up)
        self._right.hold("fight_ground_height", _GROUND_ABOVE, ground, self._log)
        for index, widget in enumerate((self._order, self._turn, self._right)):
            self._across.insertWidget(index, widget)
            widget.show()
        self._across.hold("fight_columns_with_ground", _WITH_GROUND, self._order, self._turn, self._right)

    def with_whole_ground(self, ground: QWidget) -> None:
        """The ground alone, with the turn as a strip beneath it."""
        self.with_ground(ground)
        self._order.hide()
        self._beneath.hide()
        self._whole.addWidget(self._middle)
