"""The texture of each surface: a square of small marks that repeats without a seam.

Marks are drawn in metres, on a square of `SIDE`.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import cos, sin, tau
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPixmap, QRadialGradient, QTransform

from cran_desktop.rules.ground.maps import Surface
from cran_desktop.views.kit.ground_theme import Shades, ground_colours
from cran_desktop.views.kit.theme import blend
from cran_desktop.views.shared.ground.strokes import FLAT, NO_BRUSH, NO_PEN, faded, painter_on, pen, polygon

SIDE = 12.0
# Outside these sizes in pixels the marks are drawn larger or smaller than life, as on a printed map.
_SMALLEST = 170
_LARGEST = 900


def texture(surface: Surface, scale: float, ratio: float) -> QBrush:
    """A brush for a ground with so many pixels to a metre."""
    side = SIDE * scale
    while side < _SMALLEST:
        side *= 2
    while side > _LARGEST:
        side /= 2
    brush = QBrush(_square(surface, ground_colours().surfaces[surface], round(side * ratio)))
    brush.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    return brush


@lru_cache(maxsize=20)
def _square(surface: Surface, shades: Shades, pixels: int) -> QPixmap:
    made = QPixmap(pixels, pixels)
    made.fill(QColor(shades.base))
    with painter_on(made) as painter:
        painter.scale(pixels / SIDE, pixels / SIDE)
        _MARKS[surface](painter, shades)
    return made


def _scattered(painter: QPainter, across: int, reach: float, seed: int = 0) -> Iterator[Random]:
    """Moves the painter to each of `across` squared places, and gives the chance for the mark there.

    A mark within its `reach` of an edge comes again, the same, beyond the opposite edge.
    """
    chance = Random(across * 31 + seed)
    home = painter.transform()
    step = SIDE / across
    for row in range(across):
        for column in range(across):
            x = (column + row % 2 / 2 + chance.uniform(0.1, 0.9)) * step % SIDE
            y = (row + chance.uniform(0.1, 0.9)) * step
            own = chance.getrandbits(24)
            for left in (x - SIDE, x, x + SIDE):
                for top in (y - SIDE, y, y + SIDE):
                    if -reach < left < SIDE + reach and -reach < top < SIDE + reach:
                        painter.setTransform(QTransform.fromTranslate(left, top) * home)
                        yield Random(own)
    painter.setTransform(home)


def _mottle(painter: QPainter, shades: Shades, strength: float = 0.3) -> None:
    painter.setPen(NO_PEN)
    for chance in _scattered(painter, 3, 2.4):
        radius = chance.uniform(1.4, 2.4)
        shade = chance.choice((shades.dark, shades.light))
        glow = QRadialGradient(QPointF(), radius)
        glow.setColorAt(0, faded(shade, strength))
        glow.setColorAt(1, faded(shade, 0))
        painter.fillRect(QRectF(-radius, -radius, 2 * radius, 2 * radius), glow)


def _specks(painter: QPainter, shades: Shades, across: int, largest: float) -> None:
    painter.setPen(NO_PEN)
    for chance in _scattered(painter, across, largest, seed=1):
        painter.setBrush(faded(chance.choice((shades.dark, shades.light)), 0.8))
        radius = chance.uniform(0.4, 1) * largest
        painter.drawEllipse(QPointF(), radius, radius * 0.75)


def _waves(painter: QPainter, shade: QColor, across: int, length: float) -> None:
    wave = QPainterPath(QPointF(-length / 2, 0))
    wave.cubicTo(-length / 4, -length / 5, -length / 8, -length / 5, 0, 0)
    wave.cubicTo(length / 8, length / 6, length / 4, length / 6, length / 2, 0)
    for chance in _scattered(painter, across, length, seed=2):
        painter.scale(chance.uniform(0.7, 1.2), 0.7)
        painter.strokePath(wave, pen(shade, 0.06))


def _grass(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades)
    blades = [QLineF(-0.07, 0, -0.16, -0.16), QLineF(0, 0, 0.01, -0.24), QLineF(0.07, 0, 0.17, -0.15)]
    # Whichever shade is further from the grass itself.
    tuft = shades.light if QColor(shades.base).lightnessF() < 0.5 else shades.dark
    for chance in _scattered(painter, 7, 0.4):
        size = chance.uniform(0.7, 1.2)
        painter.scale(size, size)
        painter.setPen(pen(faded(tuft, chance.uniform(0.5, 1)), 0.045))
        painter.drawLines(blades)


def _earth(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.4)
    _specks(painter, shades, 10, 0.08)


def _road(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.25)
    _specks(painter, shades, 13, 0.07)


def _sand(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades)
    _waves(painter, faded(shades.dark, 0.8), 4, 1.7)
    _specks(painter, shades, 10, 0.04)


def _snow(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.45)
    _waves(painter, faded(shades.dark, 0.7), 3, 2.2)
    _specks(painter, shades._replace(dark=shades.light), 9, 0.05)


def _water(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades._replace(light=shades.dark), 0.4)
    _waves(painter, faded(shades.light, 0.75), 7, 0.9)


def _mud(painter: QPainter, shades: Shades) -> None:
    for chance in _scattered(painter, 9, 0.6):
        width = chance.uniform(0.16, 0.48)
        painter.setPen(NO_PEN)
        painter.setBrush(faded(shades.dark, 0.65))
        painter.drawEllipse(QPointF(), width, width * 0.42)
        painter.setPen(pen(faded(shades.light, 0.8), 0.04))
        painter.drawArc(QRectF(-width, -width * 0.42, 2 * width, width * 0.84), 210 * 16, 120 * 16)


def _stone(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.4)
    painter.setPen(pen(faded(shades.dark, 0.8), 0.04))
    for chance in _scattered(painter, 5, 1):
        painter.rotate(chance.uniform(0, 180))
        crack = [(step * 0.28 - 0.56, chance.uniform(-0.13, 0.13)) for step in range(5)]
        painter.drawPolyline(polygon(crack))
        painter.drawPolyline(polygon([crack[2], (0.12, 0.3), (0.3, 0.42)]))
    _specks(painter, shades, 7, 0.05)


def _rubble(painter: QPainter, shades: Shades) -> None:
    painter.setPen(pen(shades.dark, 0.035))
    for chance in _scattered(painter, 15, 0.4):
        size = chance.uniform(0.1, 0.32)
        turns = [(corner + chance.uniform(-0.3, 0.3)) * tau / 5 for corner in range(5)]
        painter.setBrush(blend(shades.base, shades.light, chance.uniform(0.3, 1)))
        painter.drawPolygon(polygon([(cos(turn), sin(turn) * 0.8) for turn in turns], size))


def _courses(painter: QPainter, shades: Shades, length: float, depth: float, stagger: float) -> None:
    """Rows of boards or slabs, each a shade of its own. Each row starts a `stagger` of a length further on."""
    chance = Random(5)
    joints = []
    for row in range(round(SIDE / depth)):
        for column in range(round(SIDE / length)):
            left = (column + row * stagger % 1) * length
            tint = blend(
                shades.base, chance.choice((shades.dark, shades.light, shades.light)), chance.random() * 0.3
            )
            for x in (left, left - SIDE):
                painter.fillRect(QRectF(x, row * depth, length, depth), tint)
            joints.append(QLineF(left + 0.02, row * depth, left + 0.02, (row + 1) * depth))
        joints.append(QLineF(0, row * depth + 0.02, SIDE, row * depth + 0.02))
    painter.setPen(pen(blend(shades.base, shades.dark, 0.6), 0.04, cap=FLAT))
    painter.drawLines(joints)


def _wood(painter: QPainter, shades: Shades) -> None:
    _courses(painter, shades, 3, 0.375, 0.375)


def _paving(painter: QPainter, shades: Shades) -> None:
    _courses(painter, shades, 1, 0.75, 0.5)


def _roof(painter: QPainter, shades: Shades) -> None:
    _courses(painter, shades, 0.6, 0.5, 0.5)
    for row in range(24):
        painter.fillRect(QRectF(0, row / 2, SIDE, 0.11), faded(shades.dark, 0.55))


def _metal(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades)
    for rib in range(32):
        painter.fillRect(QRectF(rib * SIDE / 32, 0, 0.1, SIDE), faded(shades.dark, 0.6))
        painter.fillRect(QRectF(rib * SIDE / 32 + 0.1, 0, 0.05, SIDE), faded(shades.light, 0.7))


def _fire(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.5)
    flame = QPainterPath(QPointF(0.03, -0.4))
    flame.cubicTo(0.05, -0.15, 0.24, -0.1, 0.2, 0.1)
    flame.cubicTo(0.16, 0.3, -0.18, 0.3, -0.2, 0.08)
    flame.cubicTo(-0.2, -0.1, -0.05, -0.2, 0.03, -0.4)
    for chance in _scattered(painter, 14, 0.6):
        size = chance.uniform(0.6, 1.2)
        painter.scale(chance.choice((size, -size)), size)
        painter.fillPath(flame, blend(shades.base, shades.light, chance.uniform(0.5, 1)))


def _smoke(painter: QPainter, shades: Shades) -> None:
    _mottle(painter, shades, 0.9)
    _waves(painter, faded(shades.light, 0.8), 7, 1.3)


def _shadow(painter: QPainter, shades: Shades) -> None:
    painter.setPen(pen(faded(shades.light, 0.5), 0.04, cap=FLAT))
    painter.setBrush(NO_BRUSH)
    painter.drawLines([QLineF(step * 0.6 + 1, -1, step * 0.6 - SIDE - 1, SIDE + 1) for step in range(41)])


def _undergrowth(painter: QPainter, shades: Shades) -> None:
    painter.fillRect(QRectF(0, 0, SIDE, SIDE), blend(shades.base, shades.dark, 0.55))
    painter.setPen(NO_PEN)
    for chance in _scattered(painter, 11, 0.5):
        painter.setBrush(blend(shades.dark, shades.base, chance.uniform(0.1, 1)))
        radius = chance.uniform(0.2, 0.45)
        painter.drawEllipse(QPointF(), radius, radius)


_MARKS: dict[Surface, Callable[[QPainter, Shades], None]] = {
    "grass": _grass,
    "earth": _earth,
    "sand": _sand,
    "snow": _snow,
    "stone": _stone,
    "wood": _wood,
    "paving": _paving,
    "road": _road,
    "water": _water,
    "mud": _mud,
    "trees": _undergrowth,
    "rubble": _rubble,
    "hill": _grass,
    "fire": _fire,
    "smoke": _smoke,
    "shadow": _shadow,
    "roof": _roof,
    "metal": _metal,
}
