"""A few labelled facts about a combatant."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from cran_desktop.viewmodels.fight.close_up import Facts
from cran_desktop.views.kit import Pane, rounded, text_width, tip_html, write
from cran_desktop.views.kit.painting import shrunk_to_fit
from cran_desktop.views.kit.theme import colour, font, scaled

ROW_HEIGHT = 25
FEWEST_ROWS = 4  # Most have no more, so the figure above keeps its size from one combatant to the next.
PADDING = 6
DENSE_ROW_HEIGHT = 19
DENSE_TEXT = 12
ALIGNED_FROM = 300  # In a dense list so wide, the values stand in a column near their names.


class FactList(QWidget, Pane[Facts]):
    """Rows of a name and a value, painted in one go. Tab stops at it, and a screen reader then reads them all."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: Facts = ()
        self._height = 0
        self._is_dense = False
        self.setAccessibleName("Facts")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_dense(self, dense: bool) -> None:
        """Where room is short, the rows are in smaller type, with each value at the right edge."""
        self._is_dense = dense
        self.forget_state()

    @property
    def _row_height(self) -> int:
        return scaled(DENSE_ROW_HEIGHT if self._is_dense else ROW_HEIGHT)

    def redraw(self, state: Facts) -> None:
        self.facts = state
        self.setAccessibleDescription("\n".join(f"{name}: {value}" for name, value in state))
        height = self._row_height * max(0 if self._is_dense else FEWEST_ROWS, len(state))
        if height != self._height:
            self._height = height
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(80), self._height)

    def event(self, event: QEvent) -> bool:
        """A row that is cut short is read whole in its tooltip."""
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        at = event.pos().y() // self._row_height
        text = ": ".join(self.facts[at]) if at < len(self.facts) else ""
        QToolTip.showText(event.globalPos(), tip_html(text), self)
        return True

    def _columns(self, name: str, value: str, face: QFont) -> tuple[QRect, QRect]:
        """The room for a name and for its value, in the first row."""
        height = self._row_height
        if self._is_dense and self.width() < scaled(ALIGNED_FROM):
            # A value is cut short only if it would leave the name less than two fifths.
            left_over = self.width() - text_width(value, face) - 1
            split = max(left_over, min(text_width(name, face) + PADDING + 1, self.width() * 2 // 5))
            return QRect(0, 0, split - PADDING, height), QRect(split, 0, self.width() - split, height)
        longest = max(text_width(one, face) for one, _ in self.facts)
        split = min(longest + 4 * PADDING, self.width() // 2)
        return QRect(PADDING, 0, split - 2 * PADDING, height), QRect(
            split, 0, self.width() - split - PADDING, height
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        face = font(DENSE_TEXT) if self._is_dense else font()
        height = self._row_height
        with QPainter(self) as painter:
            for at, (name, value) in enumerate(self.facts):
                top = at * height
                for_name, for_value = self._columns(name, value, face)
                write(painter, for_name.translated(0, top), name, face, "text")
                fitting = shrunk_to_fit(value, face, for_value.width())
                write(painter, for_value.translated(0, top), value, fitting, "muted")
                painter.fillRect(0, top + height - 1, self.width(), 1, colour("border"))
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.strokePath(rounded(frame, 4), QPen(colour("accent")))
