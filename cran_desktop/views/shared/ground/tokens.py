"""Drawing tokens. Nothing is told by colour alone.

The party is round, foes have six sides, others four, and objects are square. The fallen are struck through once, and
the dead twice. Whoever is acting has a ring and an arrow, a target has sights, the secret have a broken rim, and
someone in flight has wings.
"""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPixmap, QTransform

from cran_desktop.rules.ground import geometry
from cran_desktop.viewmodels.ground.state import CARRIER_LENGTH, Face
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.kit.painting import CENTRED, rounded
from cran_desktop.views.kit.portraits import square_portrait
from cran_desktop.views.kit.theme import colour, font, look, scaled
from cran_desktop.views.shared.ground.strokes import (
    FLAT,
    NO_BRUSH,
    blank,
    faded,
    kept,
    painter_on,
    pen,
    pill,
    polygon,
    stamp,
)
from cran_desktop.views.shared.health import health_fill

LEAST_RADIUS = 10  # In pixels, at which initials can still be read.
_LARGEST_PICTURE = 300  # In pixels of radius. A larger token is its picture, stretched.
_NOSE = 1.56  # How far its point is from the centre, in radii.
_LONG_NOSE = 18  # In pixels. Past it a nose is blunter, or a dragon's would cover those whom it faces.
_BLUNT_NOSE = 1.25
_LEAST_WITH_ARROW = 14  # In pixels of radius. A smaller token's arrow would cover its neighbour.
# The trailing edge of a wing, in spans: for each feather, where its curve bulges to and where it ends.
_FEATHERS = (((1.04, -0.04), (0.86, -0.02)), ((0.94, 0.26), (0.72, 0.22)), ((0.74, 0.52), (0.3, 0.36)))
_FILLS = {"party": "defended", "foes": "hit", "others": "shield"}
_NO_MARKS = Face("")

_PictureMaker = Callable[[Face, int, float, object], QPixmap]


def _tip(radius: float) -> float:
    """How many pixels from a token's centre the point of its nose is."""
    return min(radius * _NOSE, max(radius + _LONG_NOSE, radius * _BLUNT_NOSE))


def _extent(face: Face, radius: float) -> float:
    """How many pixels from a token's centre its body extends."""
    return radius * CARRIER_LENGTH if face.is_carrier else radius


def _wingspan(radius: float) -> float:
    """How many pixels from a token's centre the tip of a wing is."""
    return 1.45 * radius + 9


def reach_of(face: Face, radius: float) -> float:
    """How many pixels from its centre the drawing of a token extends."""
    marks = _tip(_extent(face, radius)) + (16 if face.acting or face.targeted or face.selected else 8)
    if face.flying:
        marks = max(marks, 1.08 * _wingspan(radius) + 2)
    return max(marks, _extent(face, radius) + scaled(36)) if face.word else marks


def draw_token(painter: QPainter, face: Face, centre: QPointF, radius: float, ratio: float) -> None:
    # The marks pass from token to token at every turn, so they are a picture of their own.
    marks = Face("", acting=face.acting, targeted=face.targeted, selected=face.selected)
    if marks != _NO_MARKS:
        _draw_picture(painter, _marks_picture, marks, centre, _extent(face, radius), ratio)
    unmarked = face._replace(acting=False, targeted=False, selected=False)
    _draw_picture(painter, _body_picture, unmarked, centre, radius, ratio)


def _draw_picture(
    painter: QPainter, make: _PictureMaker, face: Face, centre: QPointF, radius: float, ratio: float
) -> None:
    picture = make(face, min(_LARGEST_PICTURE, round(radius)), ratio, look())
    if radius <= _LARGEST_PICTURE:
        stamp(painter, picture, centre)
    else:
        reach = reach_of(face, _LARGEST_PICTURE) * radius / _LARGEST_PICTURE
        place = QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)
        painter.drawPixmap(place, picture, QRectF(picture.rect()))


def nose(radius: float, facing: float) -> QPainterPath:
    """The point that shows which way a token faces."""
    base = 0.9 * radius
    corners = [
        geometry.ahead((0, 0), facing + turn, out)
        for turn, out in ((-38, base), (0, _tip(radius)), (38, base))
    ]
    path = QPainterPath()
    path.addPolygon(polygon(corners))
    path.closeSubpath()
    return path


@lru_cache(maxsize=32)
def _marks_picture(face: Face, radius: int, ratio: float, _look: object) -> QPixmap:
    reach = reach_of(face, radius)
    made = blank(2 * reach, 2 * reach, ratio)
    with painter_on(made) as painter:
        painter.translate(reach, reach)
        _draw_marks(painter, face, radius)
    return made


@lru_cache(maxsize=320)
def _body_picture(face: Face, radius: int, ratio: float, _look: object) -> QPixmap:
    reach = reach_of(face, radius)
    made = blank(2 * reach, 2 * reach, ratio)
    with painter_on(made) as painter:
        painter.translate(reach, reach)
        with kept(painter):
            if face.state != "active":
                painter.scale(0.86, 0.86)
                painter.setOpacity(0.8)
            _draw_body(painter, face, radius)
        _draw_health(painter, face, radius, ratio)
        _draw_badges(painter, face, radius)
    return made


def _shape(face: Face, radius: float) -> QPainterPath:
    path = QPainterPath()
    if face.is_carrier:
        return QTransform().rotate(face.facing or 0).map(_hull(radius, face.is_object))
    if face.is_object:
        return rounded(QRectF(-0.86 * radius, -0.86 * radius, 1.72 * radius, 1.72 * radius), radius * 0.18)
    if face.side == "party":
        path.addEllipse(QPointF(), radius, radius)
    elif face.side == "foes":
        path.addPolygon(polygon(geometry.ahead((0, 0), 60 * corner, radius * 1.08) for corner in range(6)))
        path.closeSubpath()
    else:
        square = rounded(QRectF(-0.88 * radius, -0.88 * radius, 1.76 * radius, 1.76 * radius), radius * 0.3)
        path = QTransform().rotate(45).map(square)
    return QTransform().rotate(face.facing or 0).map(path)


def _wings(radius: float, facing: float) -> QPainterPath:
    """A pair of wings of three feathers each, swept back from a token's sides."""
    span = _wingspan(radius)
    path = QPainterPath()
    for side in (1, -1):
        path.moveTo(0, -0.3 * span)
        path.quadTo(side * 0.7 * span, -0.62 * span, side * span, -0.34 * span)
        for bulge, notch in _FEATHERS:
            path.quadTo(side * bulge[0] * span, bulge[1] * span, side * notch[0] * span, notch[1] * span)
        path.closeSubpath()
    return QTransform().rotate(facing).map(path)


def _hull(radius: float, is_vehicle: bool) -> QPainterPath:
    """A carrier that faces up. A vehicle is square behind, and a mount narrows to its head."""
    length = radius * CARRIER_LENGTH
    corner = radius * (0.3 if is_vehicle else 1)
    shoulder = length * (0.55 if is_vehicle else 0.1)
    front = radius * (0.95 if is_vehicle else 0.75)
    path = QPainterPath(QPointF(-radius, -shoulder))
    path.cubicTo(-radius, -length * 0.8, -front, -length, 0, -length)
    path.cubicTo(front, -length, radius, -length * 0.8, radius, -shoulder)
    path.lineTo(radius, length - corner)
    path.quadTo(radius, length, radius - corner, length)
    path.lineTo(corner - radius, length)
    path.quadTo(-radius, length, -radius, length - corner)
    path.closeSubpath()
    return path


def _draw_body(painter: QPainter, face: Face, radius: float) -> None:
    shadow = ground_colours().shadow
    shape = _shape(face, radius * 0.96)
    is_secret = face.hidden or face.unseen
    is_up = face.state == "active"
    fill = colour(_FILLS[face.side] if is_up and not face.is_object else "miss")
    rim = max(1.3, radius * 0.085)
    if face.flying:
        painter.setPen(pen(faded(shadow, 0.8), 1))
        painter.setBrush(faded(colour("on_fill"), 0.7))
        painter.drawPath(_wings(radius, face.facing or 0))
    if is_up and not is_secret:
        painter.fillPath(shape.translated(radius * 0.08, radius * 0.14), faded(shadow, 0.35))
    if face.facing is not None and not face.is_carrier:
        painter.setPen(pen(faded(ground_colours().halo, 0.8), 1))
        painter.setBrush(QColor(ground_colours().ink))
        painter.drawPath(nose(radius, face.facing))
    painter.strokePath(shape, pen(faded(shadow, 0.6), rim + 2))
    painter.fillPath(shape, fill.darker(150) if is_secret or face.is_carrier else fill)
    portrait = _portrait(face.portrait) if radius > scaled(LEAST_RADIUS) + 1 and is_up else None
    if face.is_carrier:
        ahead = geometry.ahead((0, 0), face.facing or 0, radius * 1.24)
        _write(painter, face.initials, QPointF(*ahead), radius * 0.62, colour("on_fill"))
    elif portrait:
        _draw_portrait(painter, portrait, _shape(face, radius * 0.78), radius * 1.7)
    else:
        _write(painter, face.initials, QPointF(), radius, colour("on_fill"))
    edge = colour("on_fill") if is_up else faded(colour("on_fill"), 0.5)
    painter.strokePath(shape, pen(edge, rim, (2, 1.6) if is_secret else (), FLAT))
    if not is_up:
        arm = radius * 0.8
        strikes = [QLineF(-arm, arm, arm, -arm), QLineF(-arm, -arm, arm, arm)]
        painter.setPen(pen(faded(colour("on_fill"), 0.75), rim))
        painter.drawLines(strikes[:1] if face.state == "unconscious" else strikes)


_portrait = lru_cache(maxsize=64)(square_portrait)


def _draw_portrait(painter: QPainter, portrait: QImage, shape: QPainterPath, side: float) -> None:
    pixels = round(side * painter.device().devicePixelRatioF())
    small = portrait.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
    onto = QTransform().translate(-side / 2, -side / 2).scale(side / pixels, side / pixels)
    with kept(painter):
        painter.setTransform(onto, combine=True)
        painter.fillPath(onto.inverted()[0].map(shape), small)


def _write(painter: QPainter, text: str, centre: QPointF, radius: float, ink: QColor) -> None:
    """Writes a few letters as large as fit in a circle."""
    face = font(bold=True)
    face.setPixelSize(max(7, round(radius * (1.2 if len(text) == 1 else 0.92))))
    width = QFontMetricsF(face).horizontalAdvance(text)
    if width > radius * 1.56:
        face.setPixelSize(max(6, int(face.pixelSize() * radius * 1.56 / width)))
    painter.setFont(face)
    painter.setPen(ink)
    painter.drawText(
        QRectF(centre.x() - 2 * radius, centre.y() - radius, 4 * radius, 2 * radius), CENTRED, text
    )


def _draw_marks(painter: QPainter, face: Face, radius: float) -> None:
    """The marks round a token: acting, targeted and selected."""
    colours = ground_colours()
    halo = faded(colours.halo, 0.7)
    out = radius * 1.12 + 3.5
    if face.acting:
        painter.setBrush(faded(colours.door, 0.4))
        painter.setPen(pen(halo, 5))
        painter.drawEllipse(QPointF(), out, out)
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(colours.route, 2.5))
        painter.drawEllipse(QPointF(), out, out)
    if face.acting and radius >= _LEAST_WITH_ARROW:
        top = max(out + 2, _tip(radius))
        painter.setBrush(QColor(colours.route))
        painter.setPen(pen(halo, 1.2))
        painter.drawPolygon(polygon([(0, -top), (-6, -top - 8), (6, -top - 8)]))
    if face.targeted:
        sights = QPainterPath()
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            sights.addPolygon(polygon([(x * 0.5, y), (x, y), (x, y * 0.5)], out + 1))
        painter.strokePath(sights, pen(halo, 4.5))
        painter.strokePath(sights, pen(colours.ink, 2))
    if face.selected:
        ring = QPainterPath()
        ring.addEllipse(QPointF(), out + 4, out + 4)
        painter.strokePath(ring, pen(halo, 3.5))
        painter.strokePath(ring, pen(colours.ink, 1.5, (3, 2), FLAT))


def _draw_health(painter: QPainter, face: Face, radius: float, ratio: float) -> None:
    below = _shape(face, radius).boundingRect().bottom() + 2 if face.is_carrier else radius
    if face.word:
        stamp(painter, pill(face.word, "text", ratio, size=9), QPointF(0, below + scaled(5)))
    # In a crowd seen from far off, a bar for the unhurt would only cover their neighbours.
    if face.share_left is None or (
        face.share_left == 1 and (face.is_carrier or radius <= scaled(LEAST_RADIUS))
    ):
        return
    height = min(8.0, max(3.0, radius * 0.2))
    bar = QRectF(-0.75 * radius, below * 0.98 - height / 2, 1.5 * radius, height)
    painter.fillPath(rounded(bar.adjusted(-1, -1, 1, 1), height / 2 + 1), faded(ground_colours().halo, 0.95))
    painter.fillPath(rounded(bar, height / 2), colour("outline"))
    bar.setWidth(max(height, bar.width() * face.share_left))
    painter.fillPath(rounded(bar, height / 2), colour(health_fill(face.share_left)))


def _draw_badges(painter: QPainter, face: Face, radius: float) -> None:
    """A shut eye for the hidden, a question mark for the unseen, and the number that a portrait would hide."""
    size = min(12.0, max(5.5, radius * 0.38))

    def disc(x: float) -> QPointF:
        centre = QPointF(x * radius, -0.8 * radius)
        painter.setPen(pen(colour("outline"), 1))
        painter.setBrush(colour("card"))
        painter.drawEllipse(centre, size, size)
        return centre

    if face.hidden:
        with kept(painter):
            painter.translate(disc(-0.8))
            painter.scale(size / 6, size / 6)
            painter.setPen(pen(colour("text"), 1))
            painter.drawArc(QRectF(-3.8, -4.6, 7.6, 5.6), 195 * 16, 150 * 16)
            painter.drawLines([QLineF(0, 1, 0, 2.8), QLineF(-2.3, 0.5, -3.2, 2), QLineF(2.3, 0.5, 3.2, 2)])
    elif face.unseen:
        _write(painter, "?", disc(-0.8), size * 1.2, colour("text"))
    number = "".join(filter(str.isdigit, face.initials))
    if number and face.portrait and radius > scaled(LEAST_RADIUS) + 1 and face.state == "active":
        _write(painter, number, disc(0.8), size * 1.15, colour("text"))
