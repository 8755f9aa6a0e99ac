"""What Qt and the build need from a Linux system, and installing it on Debian or Ubuntu."""

import ctypes
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping

from installers.shell import Failure, output_of

# Each table gives the Debian package for each library. Qt does not load at all without these.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
}
# A window under X11 or Wayland, and printers.
DESKTOP_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libcups.so.2": "libcups2",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
# The tests print names in these languages.
FONTS = {"ru": "fonts-dejavu-core", "zh-cn": "fonts-wqy-microhei"}


def provide_for_qt() -> None:
    """Installs the libraries that Qt needs, or raises `Failure`.

    Those for a desktop only get a warning, since tests and `cran` run without them.
    """
    wanted = missing_libraries(QT_LIBRARIES | DESKTOP_LIBRARIES)
    if not wanted or _install(wanted.values()):
        return
    if missing_libraries(QT_LIBRARIES):
        raise Failure(_advice(wanted))
    print(_advice(wanted), file=sys.stderr)


def provide_fonts() -> None:
    """Installs fonts for the languages that the tests print, or warns."""
    provide_programs({"fc-list": "fontconfig"})
    wanted = {
        f"a font for the language {language}": package
        for language, package in FONTS.items()
        if not output_of("fc-list", f":lang={language}")
    }
    if wanted and not _install(wanted.values()):
        print(_advice(wanted), file=sys.stderr)


def provide_shared_python() -> None:
    """Installs Python as a library, which PyInstaller needs and Debian packs apart from the program."""
    if sys.base_prefix == "/usr":
        library = f"libpython{sysconfig.get_python_version()}"
        require(missing_libraries({f"{library}.so.1.0": library}))


def provide_programs(programs: Mapping[str, str]) -> None:
    """Installs the Debian package of each program that is not on the path, or raises `Failure`."""
    require({name: package for name, package in programs.items() if not shutil.which(name)})


def require(missing: Mapping[str, str]) -> None:
    """Installs the Debian package of each missing thing, or raises `Failure` naming them all."""
    if missing and not _install(missing.values()):
        raise Failure(_advice(missing))


def missing_libraries(libraries: Mapping[str, str]) -> dict[str, str]:
    """Those of the libraries that do not load, each with its Debian package."""
    return {name: package for name, package in libraries.items() if not _loads(name)}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install(packages: Iterable[str]) -> bool:
    """Installs Debian packages, and says whether it could.

    It cannot on another distribution, with no right to administer this one, or with no network.
    """
    if not shutil.which("apt-get"):
        return False
    names = sorted(set(packages))
    print("Installing system packages:", *names, file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    try:
        # One unreachable third-party source fails the update, though the packages can still be had.
        subprocess.run([*apt, "update"])
        output_of(*apt, "install", "--yes", "--no-install-recommends", *names)
    except (FileNotFoundError, Failure):
        return False
    return True


def _advice(missing: Mapping[str, str]) -> str:
    """What to tell someone who has to install the missing things themselves."""
    return (
        f"This system lacks: {', '.join(missing)}.\n"
        "Install them with its package manager and start again. On Debian or Ubuntu, as an administrator:\n"
        f"  apt-get install {' '.join(sorted(set(missing.values())))}"
    )
