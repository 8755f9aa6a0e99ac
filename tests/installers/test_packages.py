import hashlib
import json
import shutil
import sys
from configparser import ConfigParser
from importlib.metadata import Distribution, version
from xml.etree import ElementTree

import pytest
from PIL import Image

from installers import product
from installers.build import write_checksums
from installers.bundle import qt_licences
from installers.bundle.crates import crates_in
from installers.bundle.icons import write_icons
from installers.bundle.notices import notices
from installers.bundle.pruning import is_needed
from installers.environment import LOCK
from installers.linux import packages as linux
from installers.shell import Failure
from installers.windows.wine import windows_pins


@pytest.mark.parametrize(
    "destination",
    [
        "PySide6/Qt/lib/libQt6Svg.so.6",
        "PySide6/Qt/lib/libicudata.so.73",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/Qt/lib/QtPrintSupport.framework/Versions/A/QtPrintSupport",
        "PySide6\\plugins\\platforms\\qoffscreen.dll",
        "PySide6\\plugins\\imageformats\\qjpeg.dll",
        "PySide6/Qt/plugins/imageformats/libqmacheif.dylib",
        "PySide6/Qt/plugins/imageformats/libqwebp.dylib",
        "PySide6/Qt/plugins/imageformats/libqwebp.so",
        "PySide6\\plugins\\imageformats\\qwebp.dll",
        "libpython3.11.so.1.0",
        "libxcb-cursor.so.0",
        "sqlite3.dll",
        "VCRUNTIME140.dll",
    ],
)
def test_pruning_keeps_what_the_app_loads(destination):
    assert is_needed(destination, "BINARY")


@pytest.mark.parametrize(
    "destination",
    [
        "PySide6/Qt/lib/libQt6Quick.so.6",
        "PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml",
        "PySide6/Qt/plugins/platforms/libqvnc.so",
        "PySide6\\opengl32sw.dll",
        "PySide6\\plugins\\tls\\qopensslbackend.dll",
        "PySide6\\translations\\qt_de.qm",
        "libfontconfig.so.1",
        "libstdc++.so.6",
        "icuuc.dll",
        "bcryptprimitives.dll",
    ],
)
def test_pruning_drops_unused_qt_and_the_system_s_own_libraries(destination):
    assert not is_needed(destination, "BINARY")


def test_a_link_is_pruned_with_its_target_and_only_then():
    assert is_needed("libQt6Core.so.6", "SYMLINK")
    assert not is_needed("libQt6Quick.so.6", "SYMLINK")
    assert not is_needed("QtQuick", "SYMLINK")


def test_the_notices_cover_qt_the_font_and_indirect_dependencies_but_no_test_tool():
    text = notices()
    for expected in (
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "SIL Open Font License",
        "\nSQLAlchemy ",
        "\nMako ",
    ):
        assert expected in text
    assert "\npytest " not in text


def test_the_notices_have_the_texts_for_the_code_inside_qt():
    text = notices()
    for expected in (
        "\nHarfBuzz-NG (MIT)\n  Copyright",
        "The FreeType Project LICENSE",
        "PNG Reference Library License",
        "includes libwebp",
    ):
        assert expected in text


@pytest.mark.parametrize(("wheel", "crate"), [("python-calamine", "calamine"), ("pydantic-core", "jiter")])
def test_the_notices_name_the_crates_of_each_rust_wheel(wheel, crate):
    if f"{wheel}=={version(wheel)}" not in LOCK.read_text().split():
        pytest.skip("packages are built from the pinned wheels, and older ones do not list their crates")
    text = notices()
    assert f"\n{crate} 0." in text
    assert "\nApache-2.0, as Rust crates above name it" in text


def test_the_licences_inside_qt_are_those_of_the_pinned_release():
    major, minor, _ = version("PySide6_Essentials").split(".", 2)
    assert f"qtbase-everywhere-src-{major}.{minor}." in qt_licences.KEPT_FILE.read_text("utf-8")


def wheel_with_crate(folder, licence):
    crate = {"name": "dice", "version": "1.0", "author": "Ada", "licenses": [{"expression": licence}]}
    bill = folder / "toy.dist-info" / "sboms" / "toy.cyclonedx.json"
    bill.parent.mkdir(parents=True)
    bill.write_text(json.dumps({"components": [crate]}))
    (folder / "toy.dist-info" / "RECORD").write_text("toy.dist-info/sboms/toy.cyclonedx.json,,\n")
    return Distribution.at(folder / "toy.dist-info")


@pytest.mark.parametrize("licence", ["MIT", "Unlicense  OR  MIT", "(MPL-2.0 OR MIT) AND Zlib"])
def test_a_crate_is_credited_with_its_licence_and_author(tmp_path, licence):
    assert crates_in(wheel_with_crate(tmp_path, licence)).endswith(f"dice 1.0 ({licence})\n  Ada")


@pytest.mark.parametrize("licence", ["MPL-2.0", "(Apache-2.0 OR MIT) AND MPL-2.0"])
def test_a_crate_whose_licence_text_is_not_kept_stops_the_build(tmp_path, licence):
    with pytest.raises(Failure, match=r"dice 1\.0 .* Add the text of MPL-2\.0"):
        crates_in(wheel_with_crate(tmp_path, licence))


def test_the_icons_hold_small_and_large_sizes(tmp_path):
    write_icons(tmp_path)
    with Image.open(tmp_path / "icon.ico") as ico, Image.open(tmp_path / "icon.icns") as icns:
        assert {(16, 16), (256, 256)} <= ico.info["sizes"]
        assert icns.size == (1024, 1024)
        assert ico.getpixel((128, 128))[3] == 255


def test_checksums_cover_this_version_s_packages(tmp_path):
    name = f"cran-desktop-{product.VERSION}-windows-setup.exe"
    (tmp_path / name).write_bytes(b"new")
    (tmp_path / "cran-desktop-0.0.1-windows-setup.exe").write_bytes(b"old")
    write_checksums(tmp_path)
    assert (
        tmp_path / "SHA256SUMS"
    ).read_bytes() == f"{hashlib.sha256(b'new').hexdigest()}  {name}\n".encode()


def test_a_package_over_its_limit_fails_the_build(tmp_path):
    package = tmp_path / "big.deb"
    package.write_bytes(bytes(1_200_000))
    product.require_at_most(2, package)
    with pytest.raises(Failure, match=r"1\.2 MB, over its limit of 1 MB"):
        product.require_at_most(1, package)


def test_the_menu_entry_opens_every_type_that_the_deb_declares():
    entry = ConfigParser(interpolation=None)
    entry.read_string(linux.desktop_entry())
    declared = {one.get("type"): one[-1].get("pattern") for one in ElementTree.fromstring(linux.mime_types())}
    opened = entry["Desktop Entry"]["MimeType"].strip(";").split(";")
    assert [declared[name] for name in opened] == ["*.cranchar", "*.cranpack"]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("objdump"), reason="reads Linux libraries")
def test_the_deb_depends_on_what_is_linked_and_refuses_what_it_cannot_name(tmp_path):
    from PySide6.QtCore import QLibraryInfo

    qt = QLibraryInfo.path(QLibraryInfo.LibraryPath.LibrariesPath)
    (tmp_path / "libQt6Core.so.6").symlink_to(f"{qt}/libQt6Core.so.6")
    with pytest.raises(Failure, match="libicuuc"):
        linux.dependencies(tmp_path)
    for name in ("libicudata.so.73", "libicui18n.so.73", "libicuuc.so.73"):
        (tmp_path / name).symlink_to(f"{qt}/{name}")
    assert {"libglib2.0-0", "libstdc++6"} <= set(linux.dependencies(tmp_path))


def test_the_windows_python_gets_the_windows_only_packages():
    names = [pin.partition("==")[0] for pin in windows_pins()]
    assert {"pefile", "colorama", "pyside6-essentials"} <= set(names)
    assert "macholib" not in names
    assert len(names) == len(set(names))
