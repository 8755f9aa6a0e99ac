"""Packing the Windows bundle as a setup .exe and a .zip."""

import os
import shutil
import sys
from pathlib import Path

from installers import product, system_packages
from installers.bundle.icons import write_side_panel
from installers.shell import Failure, run

LIMIT_MB = 60


def write_archive(bundle: Path) -> Path:
    """Packs the bundle as a .zip in dist/, and returns its path."""
    path = product.package_path("windows-portable.zip")
    shutil.make_archive(str(path.with_suffix("")), "zip", bundle.parent, bundle.name)
    return path


def write_setup(bundle: Path) -> Path:
    """Packs the bundle as a setup program in dist/, and returns its path."""
    path = product.package_path("windows-setup.exe")
    compile_setup(bundle, product.VERSION, path)
    product.require_at_most(LIMIT_MB, path)
    return path


def compile_setup(bundle: Path, version: str, output: Path) -> None:
    """Runs NSIS on setup.nsi, to make a setup program for a bundle."""
    file_types = bundle.parent / "file_types.nsh"
    file_types.write_text(
        "".join(
            f'!insertmacro ${{FILE_TYPE_ACTION}} {file_type.extension} "{file_type.description}"\n'
            for file_type in product.FILE_TYPES
        )
    )
    side_panel = bundle.parent / "side_panel.bmp"
    write_side_panel(side_panel)
    values = {
        "NAME": product.NAME,
        "SLUG": product.SLUG,
        "VERSION": version,
        "BUNDLE": bundle,
        "ICON": product.BUILD / "icon.ico",
        "SIDE_PANEL": side_panel,
        "OUTPUT": output,
        "FILE_TYPES": file_types,
    }
    if sys.platform != "win32":
        # A 64-bit Wine runs no 32-bit installer; NSIS for Windows makes no other kind.
        values["TARGET"] = "amd64-unicode"
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    run(_makensis(), "-V2", "-WX", *definitions, Path(__file__).with_name("setup.nsi"))


def _makensis() -> str:
    """The path of NSIS's compiler, which is installed first if it can be."""
    if sys.platform != "win32":
        system_packages.provide_programs({"makensis": "nsis"})
    search = os.pathsep.join([os.environ["PATH"], os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")])
    if not shutil.which("makensis", path=search) and shutil.which("winget"):
        run("winget", "install", "--exact", "--id", "NSIS.NSIS")
    if found := shutil.which("makensis", path=search):
        return found
    raise Failure(
        "The setup program is made by NSIS. Install it from https://nsis.sourceforge.io and build again."
    )
