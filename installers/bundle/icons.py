"""The app's icon in each system's format, all drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.product import ICON

_ICON_GROUND = "#20242c"


def drawn_at(size: int) -> Image.Image:
    """The icon as a square picture of that many pixels."""
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def write_icons(folder: Path) -> None:
    """Writes icon.ico and icon.icns. Each size is drawn anew, because a scaled-down picture blurs at 16 pixels."""
    folder.mkdir(parents=True, exist_ok=True)
    largest, *others = [drawn_at(size) for size in (256, 128, 64, 48, 32, 24, 16)]
    largest.save(folder / "icon.ico", append_images=others)
    drawn_at(1024).save(folder / "icon.icns", append_images=[drawn_at(512), largest, *others])


def write_side_panel(path: Path) -> None:
    """Writes the picture beside the first and last pages of the Windows setup, in the size that NSIS wants."""
    panel = Image.new("RGB", (164, 314), _ICON_GROUND)
    icon = drawn_at(128)
    panel.paste(icon, (18, 48), icon)
    panel.save(path)
