"""Checks that the code, the plug-ins and the files that ship with the app are all there."""

import pkgutil
import sys
from importlib import import_module

from PySide6.QtGui import QFontDatabase, QIcon, QImageReader

import cran_desktop
from cran_desktop.cli.self_test.sandbox import Sandbox, is_drawn, require
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.viewmodels.shell.manual import MANUAL, pages
from cran_desktop.views.dialogs.help.manual import Manual
from cran_desktop.views.kit.theme import FONT_FAMILY

_PORTRAIT_FORMATS = {"gif", "jpeg", "png", "webp"}
if sys.platform == "darwin":
    _PORTRAIT_FORMATS.add("heic")


def modules(_: Sandbox) -> str:
    """Imports every module. Most are imported only when first used, so a missing one would show at the table."""
    found = pkgutil.walk_packages(cran_desktop.__path__, "cran_desktop.")
    names = [module.name for module in found if not module.name.endswith(".__main__")]
    for name in names:
        import_module(name)
    return f"{len(names)} imported"


def pictures_and_fonts(sandbox: Sandbox) -> str:
    """Draws the icon, and looks for the font and the formats of portraits."""
    icon = QIcon(str(RESOURCES / "icons" / "cran-desktop.svg"))
    require(is_drawn(icon.pixmap(64).toImage()), "the app's icon is blank")
    lacking = _PORTRAIT_FORMATS - {name.toStdString() for name in QImageReader.supportedImageFormats()}
    require(not lacking, f"portraits cannot be read from {', '.join(sorted(lacking))}")
    require(QFontDatabase.hasFamily(FONT_FAMILY), f"the font {FONT_FAMILY} is missing")
    require(sandbox.window.menuBar().font().family() == FONT_FAMILY, "the menus have the system's font")
    return f"SVG, {len(_PORTRAIT_FORMATS)} portrait formats, {FONT_FAMILY}"


def manual(sandbox: Sandbox) -> str:
    """Opens each page of the manual, with its pictures."""
    window = Manual(sandbox.window)
    for name in pages():
        window.open_at(name)
        require(window.page.toPlainText().strip(), f"{name} is empty")
        for text_format in window.page.document().allFormats():
            if picture := text_format.isImageFormat() and text_format.toImageFormat().name():
                require(QImageReader(str(MANUAL / picture)).canRead(), f"{name} lacks its picture {picture}")
    require(is_drawn(window.page.grab().toImage()), "its page is blank")
    window.close()
    return f"{len(pages())} pages"
