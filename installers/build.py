"""Builds this system's packages into dist/. The frozen app must pass its self-test before it is packed."""

import argparse
import hashlib
import shutil
import sys
from pathlib import Path

from installers import system_packages
from installers.bundle.freeze import freeze
from installers.linux import packages as linux
from installers.macos import app, disk_image
from installers.product import DIST, SLUG, VERSION
from installers.shell import run
from installers.windows import packages as windows
from installers.windows import wine


def main() -> None:
    """Builds what the command line asks for, and writes the checksums."""
    parser = argparse.ArgumentParser(prog="start.py build", description=__doc__)
    parser.add_argument("--bundle-only", action="store_true", help="freeze and self-test, but pack nothing")
    parser.add_argument("--wine", action="store_true", help="on Linux, build the Windows packages instead")
    options = parser.parse_args()
    if options.wine and sys.platform != "linux":
        parser.error("--wine works only on Linux")
    make_bundle, pack = _STEPS["wine" if options.wine else sys.platform]
    bundle = make_bundle()
    if options.bundle_only:
        return
    for package in pack(bundle):
        print(f"{package}  {package.stat().st_size / 1e6:.1f} MB")
    write_checksums(DIST)


def write_checksums(folder: Path) -> None:
    """Writes SHA256SUMS for this version's packages, as `sha256sum --check` reads it."""
    packages = sorted(folder.glob(f"{SLUG}-{VERSION}-*"))
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in packages]
    (folder / "SHA256SUMS").write_text("".join(lines), newline="\n")


def _linux_bundle() -> Path:
    system_packages.provide_programs({"objdump": "binutils", "strip": "binutils"})
    system_packages.provide_shared_python()
    bundle = freeze("linux")
    linux.strip_python(bundle)
    run(bundle / "cran", "self-test")
    return bundle


def _windows_bundle() -> Path:
    bundle = freeze("windows")
    run(bundle / "cran.exe", "self-test")
    return bundle


def _wine_bundle() -> Path:
    with wine.new_machine() as machine:
        bundle = freeze("windows", machine.python)
        print(machine.run(bundle / "cran.exe", "self-test"), end="")
    return bundle


def _macos_bundle() -> Path:
    bundle = freeze("macos").with_name(app.FOLDER_NAME)
    run(bundle / "Contents" / "MacOS" / "cran", "self-test")
    return bundle


def _pack_for_linux(bundle: Path) -> list[Path]:
    if not shutil.which("dpkg-deb"):
        print("This system has no dpkg-deb, so there will be no .deb.")
        return [linux.write_archive(bundle)]
    return [linux.write_deb(bundle), linux.write_archive(bundle)]


def _pack_for_windows(bundle: Path) -> list[Path]:
    return [windows.write_setup(bundle), windows.write_archive(bundle)]


# For each system: what makes and self-tests its bundle, and what packs that.
_STEPS = {
    "linux": (_linux_bundle, _pack_for_linux),
    "win32": (_windows_bundle, _pack_for_windows),
    "wine": (_wine_bundle, _pack_for_windows),
    "darwin": (_macos_bundle, lambda bundle: [disk_image.write_dmg(bundle)]),
}

if __name__ == "__main__":
    main()
