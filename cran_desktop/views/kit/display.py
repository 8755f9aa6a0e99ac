"""Small things to look at: badges, portraits, pips and numbers that explain themselves."""

from html import escape

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QToolTip, QWidget

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.views.kit.keys import BY_KEYBOARD
from cran_desktop.views.kit.layout import column
from cran_desktop.views.kit.painting import rounded, smooth_painter
from cran_desktop.views.kit.text import ElidedLabel, label, restyle
from cran_desktop.views.kit.theme import colour, font, scaled

FIXED = QSizePolicy.Policy.Fixed
AVATAR_SIDE = 56
MOST_PIPS = 10


class Badge(QLabel):
    """Tones: plain, accent, good, warn, harm, party, foes."""

    def __init__(self, text: str = "", tone: str = "plain") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter, indent=0)
        self.setProperty("role", "badge")
        self.setSizePolicy(FIXED, FIXED)
        self.set(text, tone)

    def set(self, text: str, tone: str = "plain") -> None:
        self.setText(text)
        restyle(self, "tone", tone)


class Avatar(QWidget):
    """A portrait, or else initials."""

    def __init__(self) -> None:
        super().__init__()
        self.initials = ""
        self._picture: bytes | None = None
        self._pixmap = QPixmap()
        self.setSizePolicy(FIXED, FIXED)

    def show_person(self, name: str, picture: bytes | None = None) -> None:
        words = [word for word in name.split() if word[0].isalnum()]
        self.initials = "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()
        self.setAccessibleName(f"Portrait of {name}")
        if picture != self._picture:
            self._picture = picture
            self._pixmap = QPixmap()
            self._pixmap.loadFromData(picture or b"")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(AVATAR_SIDE), scaled(AVATAR_SIDE))

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect())
        with smooth_painter(self) as painter:
            if self._pixmap.isNull():
                painter.fillPath(rounded(frame, frame.width() / 7), colour("accent"))
                painter.setPen(colour("on_accent"))
                face = font(bold=True)
                face.setPixelSize(max(1, round(frame.width() * 0.4)))
                painter.setFont(face)
                painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, self.initials)
                return
            ratio = self.devicePixelRatioF()
            cover = self._pixmap.scaled(
                self.size() * ratio,
                Qt.AspectRatioMode.KeepAspectRatioByExpanding,
                Qt.TransformationMode.SmoothTransformation,
            )
            # Faces are nearer the top of a tall picture than its middle.
            spare = cover.size() - self.size() * ratio
            painter.setBrush(cover)
            painter.setBrushOrigin(-spare.width() // 2, -spare.height() // 4)
            painter.scale(1 / ratio, 1 / ratio)
            painter.drawPath(
                rounded(
                    QRectF(0, 0, frame.width() * ratio, frame.height() * ratio), frame.width() * ratio / 7
                )
            )


class Pips(QWidget):
    """A level as a row of dots."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(FIXED, FIXED)
        self.set_value(0)

    def set_value(self, value: int) -> None:
        self.value = value
        self.setAccessibleName(f"{value} of {MOST_PIPS}" if value <= MOST_PIPS else str(value))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(MOST_PIPS * scaled(12), scaled(12))

    def paintEvent(self, event: QPaintEvent) -> None:
        step = scaled(12)
        with smooth_painter(self) as painter:
            for index in range(MOST_PIPS):
                filled = index < self.value
                inset = step * (0.1 if filled else 0.22)
                painter.setBrush(colour("accent" if filled else "outline"))
                cell = QRectF(index * step, (self.height() - step) / 2, step, step)
                painter.drawEllipse(cell.adjusted(inset, inset, -inset, -inset))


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
        self.number = label(role="big")
        self.caption = ElidedLabel(caption, "muted")
        for line in (self.number, self.caption):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.number, self.caption, spacing=0, margin=5))

    def set_sum(self, total: Sum, shown: str = "") -> None:
        """`shown` stands in for the bare value, as "45%" or "6 m" would."""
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
