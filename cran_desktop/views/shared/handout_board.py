"""A handout, painted to fill a screen. It is dark in either theme, since a white TV would light up the room."""

from base64 import b64decode

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QShowEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.handout import PublicHandout
from cran_desktop.views.kit import Pane, rounded, smooth_painter
from cran_desktop.views.kit.note_document import fill_with_note
from cran_desktop.views.kit.theme import DARK, font

FADE_MS = 450
# Lengths are for a screen of 1280 by 720.
_MARGIN = 56
_TYPE_SIZES = (52, 46, 41, 37, 33, 30, 27, 24, 21, 18, 16, 14)
_MOST_LINES = 100  # More than fit at the smallest size.
_INK = QColor("#f3ead7")
_GLOW = QColor("#2e281f")
_NIGHT = QColor("#0b0c10")
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class HandoutBoard(QWidget, Pane[PublicHandout]):
    """A picture over a blur of itself, a text between two ornaments, or both side by side."""

    def __init__(self, fades_in: bool = False) -> None:
        super().__init__()
        self.setAccessibleName("The handout")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._handout = PublicHandout()
        self._picture = QImage()
        self._painted = QPixmap()
        self._fade = QVariantAnimation(
            self, startValue=0.0, endValue=1.0, duration=FADE_MS if fades_in else 0
        )
        self._fade.valueChanged.connect(lambda: self.update())

    def redraw(self, state: PublicHandout) -> None:
        if state.picture != self._handout.picture:
            self._picture = QImage.fromData(b64decode(state.picture))
        self._handout = state
        self.setAccessibleDescription("\n".join(line.text for line in state.lines))
        self._painted = QPixmap()
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._fade.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._painted.size() != self.size() * ratio:
            self._painted = QPixmap(self.size() * ratio)
            self._painted.setDevicePixelRatio(ratio)
            self._painted.fill(_NIGHT)
            with QPainter(self._painted) as painter:
                painter.setRenderHints(
                    QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
                )
                self._paint_whole(painter)
        with smooth_painter(self) as painter:
            if self._fade.state() == QVariantAnimation.State.Running:
                painter.fillRect(self.rect(), _NIGHT)
                painter.setOpacity(self._fade.currentValue())
            painter.drawPixmap(0, 0, self._painted)

    def _paint_whole(self, painter: QPainter) -> None:
        """At the size of a screen, scaled to the widget, so that a small preview breaks its lines as the TV does."""
        unit = min(self.width() / 1280, self.height() / 720)
        painter.scale(unit, unit)
        screen = QRectF(0, 0, self.width() / unit, self.height() / unit)
        self._paint_backdrop(painter, screen)
        room = screen.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        if self._picture.isNull():
            self._paint_text(painter, room.adjusted(_MARGIN, 0, -_MARGIN, 0))
        elif not self._handout.lines:
            self._paint_picture(painter, screen, radius=0)
        else:
            width = self._fitted_picture(QSizeF(room.width() * 0.56, room.height())).width()
            self._paint_picture(painter, QRectF(room.left(), room.top(), width, room.height()), radius=12)
            self._paint_text(painter, room.adjusted(width + _MARGIN, 0, 0, 0))

    def _paint_backdrop(self, painter: QPainter, screen: QRectF) -> None:
        glow = QRadialGradient(screen.center(), screen.width() * 0.62)
        glow.setStops([(0, _GLOW), (1, _NIGHT)])
        painter.fillRect(screen, glow)
        if not self._picture.isNull():
            blur = self._picture
            for width, height in ((16, 9), (48, 27), (160, 90)):
                blur = blur.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)
            painter.setOpacity(0.22)
            painter.drawImage(screen, blur)
            painter.setOpacity(1)

    def _fitted_picture(self, room: QSizeF) -> QSizeF:
        return QSizeF(self._picture.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def _paint_picture(self, painter: QPainter, room: QRectF, radius: float) -> None:
        frame = QRectF(QPointF(), self._fitted_picture(room.size()))
        frame.moveCenter(room.center())
        # The painter's own scaling makes a much larger picture grainy.
        pixels = painter.deviceTransform().mapRect(frame).size().toSize()
        painter.save()
        painter.setClipPath(rounded(frame, radius))
        if self._picture.hasAlphaChannel():
            painter.fillRect(frame, _INK)  # A drawing in black ink would be lost on the dark.
        painter.drawImage(frame, self._picture.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH))
        painter.restore()

    def _paint_text(self, painter: QPainter, room: QRectF) -> None:
        if not self._handout.lines:
            return
        document = self._fitted_text(room.size() - QSizeF(0, _MARGIN))
        height = min(document.size().height(), room.height() - _MARGIN)
        frame = QRectF(0, 0, document.idealWidth(), height)
        frame.moveCenter(room.center())
        for y in (frame.top() - 0.7 * _MARGIN, frame.bottom() + 0.55 * _MARGIN):
            _paint_ornament(painter, QPointF(room.center().x(), y), min(room.width() / 2, 300))
        document.setTextWidth(frame.width() + 1)  # Text that runs from the right keeps to the frame too.
        painter.translate(frame.topLeft())
        document.drawContents(painter, QRectF(0, 0, room.width(), height))

    def _fitted_text(self, room: QSizeF) -> QTextDocument:
        """The text in the largest type that fits, or else the smallest."""
        document = QTextDocument(documentMargin=0, useDesignMetrics=True)
        for pixels in _TYPE_SIZES:
            face = font()
            face.setPixelSize(pixels)
            document.setDefaultFont(face)
            fill_with_note(
                document, self._handout.lines[:_MOST_LINES], _INK, QColor(DARK.accent), leading=116
            )
            document.setTextWidth(room.width())
            if document.size().height() <= room.height():
                break
        return document


def _paint_ornament(painter: QPainter, centre: QPointF, reach: float) -> None:
    """A diamond on a rule that fades at its ends."""
    gold = QColor(DARK.accent)
    clear = QColor(gold.red(), gold.green(), gold.blue(), 0)
    fading = QLinearGradient(centre.x() - reach, 0, centre.x() + reach, 0)
    fading.setStops([(0, clear), (0.5, gold), (1, clear)])
    painter.fillRect(QRectF(centre.x() - reach, centre.y() - 0.8, 2 * reach, 1.6), fading)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gold)
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in ((-9, 0), (0, -6), (9, 0), (0, 6))]))
