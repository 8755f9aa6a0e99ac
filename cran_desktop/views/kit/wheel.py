"""Keeping the mouse wheel for scrolling the page."""

from PySide6.QtGui import QWheelEvent


class NoWheel:
    """A mix-in for a control that the wheel would otherwise change."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
