"""Small things to look at: badges, portraits and pips."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from cran_desktop.views.kit.painting import rounded, smooth_painter
from cran_desktop.views.kit.text import restyle
from cran_desktop.views.kit.theme import colour, font, own_colour, scaled

FIXED = QSizePolicy.Policy.Fixed
AVATAR_SIDE = 56
MOST_PIPS = 10


class Badge(QLabel):
    """A word on a coloured ground. Tones: plain, accent, good, warn, harm, party, foes."""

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
        self._name = ""
        self._picture: bytes | None = None
        self._pixmap = QPixmap()
        self.setSizePolicy(FIXED, FIXED)

    def show_person(self, name: str, picture: bytes | None = None) -> None:
        words = [word for word in name.split() if word[0].isalnum()]
        self.initials = "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()
        self._name = name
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
                painter.fillPath(rounded(frame, frame.width() / 7), own_colour(self._name))
                painter.setPen(Qt.GlobalColor.white)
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
