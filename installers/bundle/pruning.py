"""What PyInstaller would collect and the app never loads. It is about a third of the bundle."""

import re
from pathlib import PurePosixPath

# The app makes no network calls, so it carries no OpenSSL; hashlib has its own SHA-256.
_UNUSED_STANDARD = ["ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "readline", "curses", "_curses", "tkinter"]
# Optional imports of our dependencies, which PyInstaller finds among the development tools.
_DEVELOPMENT_TOOLS = [
    "PIL",
    "_pytest",
    "alembic.testing",
    "hypothesis",
    "mypy",
    "numpy",
    "pkg_resources",
    "pygments",
    "pytest",
    "rich",
    "setuptools",
    "sqlalchemy.testing",
]
EXCLUDED_MODULES = _UNUSED_STANDARD + _DEVELOPMENT_TOOLS

# For each folder of Qt plug-ins, the names that stay. Other folders go.
_PLUGINS = {
    "iconengines": "qsvgicon",
    # Only a Mac has qmacheif, which reads the HEIC photos of an iPhone.
    "imageformats": "q(gif|ico|jpeg|macheif|svg|tiff|webp)",
    "platforminputcontexts": "(compose|ibus)platforminputcontextplugin",
    "platforms": "q(cocoa|offscreen|wayland|windows|xcb)",
    "platformthemes": "qxdgdesktopportal",
    "printsupport": ".*",
    "styles": ".*",
    "wayland-decoration-client": ".*",
    "wayland-shell-integration": "xdg-shell",
}
_UNUSED = re.compile(
    r"(^|/)(lib)?Qt6?(Egl|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|WlShell)"
    r"|^PySide6/(Qt/)?translations/"
    r"|(^|/)(opengl32sw\.dll|lib(ssl|crypto)[-.])"
    # Parts of Windows 10 and later, and the stand-ins for them under Wine.
    r"|^(api-ms-win-.*|ucrtbase|bcryptprimitives|icu\w+)\.dll$"
)
# Small helpers that Qt's X11 plug-in needs and many desktops lack. With them the .tar.gz runs as it is.
_CARRIED_ON_LINUX = re.compile(r"libpython|libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_LINUX_LIBRARY = re.compile(r"lib[^/]*\.so(\.\d+)*")


def is_needed(destination: str, kind: str) -> bool:
    """Whether an entry of PyInstaller's table of contents stays, judged by its place in the bundle."""
    path = PurePosixPath(destination.replace("\\", "/"))
    if path.parts[0] == "cran_desktop":
        return True
    if _UNUSED.search(str(path)):
        return False
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        names = _PLUGINS.get(path.parent.name)
        return bool(names and re.fullmatch(f"(lib)?{names}", path.stem))
    if kind == "BINARY" and _LINUX_LIBRARY.fullmatch(str(path)):
        # The system's own fontconfig, GLib and C++ library match its drivers and settings; copies would not.
        return bool(_CARRIED_ON_LINUX.match(path.name))
    return True
