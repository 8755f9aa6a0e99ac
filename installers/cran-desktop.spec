# One folder holding a windowed `cran-desktop` and a console `cran`, for every system.
# Run it through `installers/start.py build`, which draws the icons first.

import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
MIGRATIONS = ROOT / "cran_desktop" / "storage" / "migrations"
sys.path.insert(0, str(ROOT))

from installers import product
from installers.bundle import notices, pruning
from installers.macos import app

notices_file = Path(workpath) / notices.FILE_NAME
notices_file.write_text(notices.notices(), "utf-8")

# Screens and commands are imported by name, where PyInstaller cannot see it.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "cran_desktop").rglob("*.py")
    if MIGRATIONS not in path.parents
]
# Alembic reads its scripts as files.
migrations = [(str(path), str(path.parent.relative_to(ROOT))) for path in MIGRATIONS.rglob("*.py")]

analysis = Analysis(
    [str(ROOT / "installers" / "bundle" / "launch.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "cran_desktop/_resources"), (str(notices_file), "."), *migrations],
    hiddenimports=modules,
    excludes=pruning.EXCLUDED_MODULES,
)
contents = [entry for entry in analysis.binaries + analysis.datas if pruning.is_needed(entry[0], entry[2])]
archive = PYZ(analysis.pure)


def program(name, *, console):
    options = {}
    if sys.platform == "win32":
        from installers.windows.version_info import version_info

        options = {"icon": str(product.BUILD / "icon.ico"), "version": version_info(name)}
    if sys.platform == "darwin":
        options = app.signing_options()
    # UTF-8 mode, so that a name in any alphabet survives a pipe on Windows or a bare locale on Linux.
    flags = [("X utf8", None, "OPTION")]
    return EXE(archive, analysis.scripts, flags, exclude_binaries=True, name=name, console=console, **options)


folder = COLLECT(program("cran-desktop", console=False), program("cran", console=True), contents, name=product.SLUG)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=app.FOLDER_NAME,
        icon=str(product.BUILD / "icon.icns"),
        bundle_identifier=app.IDENTIFIER,
        version=product.VERSION,
        info_plist=app.info_plist(),
    )
