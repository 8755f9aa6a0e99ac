"""Packing the Linux bundle as a .deb and a .tar.gz."""

import platform
import re
import shutil
import tarfile
from pathlib import Path

from installers import product, system_packages
from installers.bundle import icons, notices
from installers.product import FILE_TYPES, NAME, SLUG
from installers.shell import Failure, output_of, run

LIMIT_MB = 70
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)
# What Python and every Debian system have already, so that set-up never looks for them.
_BASE_LIBRARIES = {
    "libX11.so.6": "libx11-6",
    "libbrotlicommon.so.1": "libbrotli1",
    "libcrypt.so.1": "libcrypt1",
    "libexpat.so.1": "libexpat1",
    "libffi.so.8": "libffi8",
    "libgcc_s.so.1": "libgcc-s1",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libsqlite3.so.0": "libsqlite3-0",
    "libstdc++.so.6": "libstdc++6",
    "libuuid.so.1": "libuuid1",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
_GLIBC = re.compile(r"ld-linux.*|lib(c|dl|m|pthread|resolv|rt|util)\.so\.\d")


def strip_python(bundle: Path) -> None:
    """Strips the bundle's Python of debugging symbols: one built from source has some 30 MB of them."""
    inside = bundle / "_internal"
    files = [*inside.glob("libpython*"), *inside.glob("**/lib-dynload/*.so")]
    run("strip", "--strip-unneeded", *files)


def write_archive(bundle: Path) -> Path:
    """Packs the bundle as a .tar.gz in dist/, and returns its path."""
    path = product.package_path(f"linux-{platform.machine()}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(bundle, SLUG, filter=_without_owner)
    return path


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = 0
    entry.gid = 0
    entry.uname = ""
    entry.gname = ""
    return entry


def write_deb(bundle: Path) -> Path:
    """Packs the bundle as a .deb in dist/, with its menu entry, file types and icons, and returns its path."""
    tree = bundle.parent / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(bundle, tree / "usr/lib" / SLUG, symlinks=True)
    (tree / "usr/bin").mkdir()
    for program in (SLUG, "cran"):
        (tree / "usr/bin" / program).symlink_to(f"../lib/{SLUG}/{program}")
    share = tree / "usr/share"
    _write(share / f"applications/{SLUG}.desktop", desktop_entry())
    _write(share / f"mime/packages/{SLUG}.xml", mime_types())
    _write(share / f"doc/{SLUG}/copyright", (bundle / "_internal" / notices.FILE_NAME).read_text("utf-8"))
    _write(share / f"icons/hicolor/scalable/apps/{SLUG}.svg", product.ICON.read_text("utf-8"))
    for size in _ICON_SIZES:
        folder = share / f"icons/hicolor/{size}x{size}/apps"
        folder.mkdir(parents=True)
        icons.drawn_at(size).save(folder / f"{SLUG}.png")
    architecture = output_of("dpkg", "--print-architecture")
    _write(tree / "DEBIAN/control", _control(tree, architecture))
    run("chmod", "-R", "u=rwX,go=rX", tree)
    path = product.package_path(f"linux-{architecture}.deb")
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, path)
    product.require_at_most(LIMIT_MB, path)
    return path


def desktop_entry() -> str:
    """The text of the .desktop file, which puts the app in the menu."""
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={product.SUMMARY}
Exec={SLUG} %F
Icon={SLUG}
Terminal=false
Categories=Game;RolePlaying;
Keywords=RPG;tabletop;character;combat;dice;
MimeType={"".join(f"{file_type.mime_type};" for file_type in FILE_TYPES)}
StartupWMClass={NAME}
"""


def mime_types() -> str:
    """The XML that tells the desktop about the app's file types."""
    types = "".join(
        f"""\
  <mime-type type="{file_type.mime_type}">
    <comment>{file_type.description}</comment>
    <sub-class-of type="application/json"/>
    <icon name="{SLUG}"/>
    <glob pattern="*.{file_type.extension}"/>
  </mime-type>
"""
        for file_type in FILE_TYPES
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""


def dependencies(bundle: Path) -> list[str]:
    """The Debian packages of every library that the bundle's programs link to and the bundle lacks."""
    files = [path for path in bundle.rglob("*") if ".so" in path.suffixes]
    linked = set(re.findall(r"NEEDED\s+(\S+)", output_of("objdump", "-p", *files)))
    lacking = {name for name in linked - {path.name for path in files} if not _GLIBC.fullmatch(name)}
    known = _BASE_LIBRARIES | system_packages.QT_LIBRARIES | system_packages.DESKTOP_LIBRARIES
    if unknown := sorted(lacking - known.keys()):
        raise Failure(f"The bundle needs libraries with no known Debian package: {', '.join(unknown)}.")
    return [f"libc6 (>= {platform.libc_ver()[1]})", *sorted({known[name] for name in lacking})]


def _control(tree: Path, architecture: str) -> str:
    """The text of the .deb's control file."""
    # Menus, icons and file types need no script of ours: dpkg triggers refresh them.
    return f"""\
Package: {SLUG}
Version: {product.VERSION}
Architecture: {architecture}
Maintainer: The {NAME} project
Installed-Size: {output_of("du", "-sk", tree).split()[0]}
Depends: {", ".join(dependencies(tree))}
Recommends: desktop-file-utils, hicolor-icon-theme, shared-mime-info, xdg-utils
Suggests: fonts-noto-cjk
Section: games
Priority: optional
Description: {product.SUMMARY}
 An offline app for the table: players keep their sheets in it, and the GM
 runs fights with every rule worked out and explained.
"""


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
