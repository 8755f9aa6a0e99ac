"""A number between a minus and a plus button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QSizePolicy,
    QWidget,
)

from cran_desktop.views.kit.buttons import button
from cran_desktop.views.kit.layout import row
from cran_desktop.views.kit.text import allow, label
from cran_desktop.views.kit.theme import scaled


class Stepper(QWidget):
    """A number between − and +. It only asks: `on_step` gets −1 or +1, and the owner shows the result."""

    def __init__(self, name: str, on_step: Callable[[int], object]) -> None:
        super().__init__()
        self.minus = button("−", lambda: on_step(-1), small=True, name=f"Lower {name}")
        self.plus = button("+", lambda: on_step(1), small=True, name=f"Raise {name}")
        self.number = label(role="subtitle")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setMinimumWidth(scaled(24))
        self.setAccessibleName(name)
        self.setLayout(row(self.minus, (self.number, 1), self.plus, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_value(self, value: int | str, why_not_lower: str = "", why_not_higher: str = "") -> None:
        """Shows the number. A button with a reason against it is disabled."""
        self.number.setText(str(value).replace("-", "−"))
        focused = [one for one in (self.minus, self.plus) if one.hasFocus()]
        allow(self.minus, why_not_lower)
        allow(self.plus, why_not_higher)
        # Otherwise the focus moves on, and one more Space would step the next number.
        if focused and not focused[0].isEnabled():
            self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if stepper := {"+": self.plus, "=": self.plus, "-": self.minus}.get(event.text()):
            stepper.click()
        else:
            super().keyPressEvent(event)
