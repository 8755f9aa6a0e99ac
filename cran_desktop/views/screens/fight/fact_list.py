"""A few labelled facts about a combatant."""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from cran_desktop.viewmodels.fight.close_up import Facts
from cran_desktop.views.kit import Pane, rounded, text_width, tip_html, write
from cran_desktop.views.kit.theme import colour, font, scaled

ROW_HEIGHT = 25
FEWEST_ROWS = 4  # Most have no more, so the figure above keeps its size from one combatant to the next.
PADDING = 6


class FactList(QWidget, Pane[Facts]):
    """Rows of a name and a value, painted in one go. Tab stops at it, and a screen reader then reads them all."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: Facts = ()
        self._height = 0
        self.setAccessibleName("Facts")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def redraw(self, state: Facts) -> None:
        self.facts = state
        self.setAccessibleDescription("\n".join(f"{name}: {value}" for name, value in state))
        height = scaled(ROW_HEIGHT) * max(FEWEST_ROWS, len(state))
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
        at = event.pos().y() // scaled(ROW_HEIGHT)
        text = ": ".join(self.facts[at]) if at < len(self.facts) else ""
        QToolTip.showText(event.globalPos(), tip_html(text), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        face = font()
        height = scaled(ROW_HEIGHT)
        longest = max((text_width(name, face) for name, _ in self.facts), default=0)
        split = min(longest + 4 * PADDING, self.width() // 2)
        with QPainter(self) as painter:
            for at, (name, value) in enumerate(self.facts):
                top = at * height
                write(painter, QRect(PADDING, top, split - 2 * PADDING, height), name, face, "text")
                write(
                    painter, QRect(split, top, self.width() - split - PADDING, height), value, face, "muted"
                )
                painter.fillRect(0, top + height - 1, self.width(), 1, colour("border"))
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.strokePath(rounded(frame, 4), QPen(colour("accent")))
