"""Numbers that show how they add up."""

from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QToolTip

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.views.kit.keys import BY_KEYBOARD
from cran_desktop.views.kit.layout import column
from cran_desktop.views.kit.text import ElidedLabel, label


def explanation(total: Sum, title: str = "") -> str:
    """The terms of a sum as a table of rich text, for `setToolTip`."""
    lines = [
        (escape(term.label), (signed if index else plain)(term.value))
        for index, term in enumerate(total.terms)
    ]
    lines.append((f"<b>{escape(title or 'Total')}</b>", f"<b>{plain(total.value)}</b>"))
    cells = "".join(
        f'<tr><td>{name}</td><td align="right">&nbsp;&nbsp;&nbsp;{value}</td></tr>' for name, value in lines
    )
    return f'<table style="white-space:pre">{cells}</table>'


class ExplainedNumber(QFrame):
    """A big number over its caption. Pointing at it or tabbing to it shows how it adds up."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._shown: object = None
        self.number = label(role="big")
        self.caption = ElidedLabel(caption, "muted")
        for line in (self.number, self.caption):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.number, self.caption, spacing=0, margin=5))

    def set_sum(self, total: Sum, shown: str = "") -> None:
        """Shows a sum. `shown` stands in for the bare value, as "45%" or "6 m" would."""
        wanted = (total, shown, self.caption.text())
        if wanted == self._shown:
            return
        self._shown = wanted
        self.number.setText(shown or plain(total.value))
        self.setToolTip(explanation(total, self.caption.text()))
        self.setAccessibleName(f"{self.caption.text()} {self.number.text()}")
        self.setAccessibleDescription(str(total) if total.terms else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (*BY_KEYBOARD, Qt.FocusReason.MouseFocusReason):
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() - 12)), self.toolTip(), self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        QToolTip.hideText()
