"""Under Wine: installs the setup .exe over an older one, uses the app, uninstalls it, and tries the .zip."""

import shutil
from pathlib import Path

from installers.bundle.icons import write_icons
from installers.checking import (
    AWKWARD_FOLDER,
    CHARACTER_QUESTION,
    ENCOUNTER,
    MANY_FIGHTS,
    built,
    character_file_in,
    expect,
)
from installers.environment import TEST_FLAGS
from installers.product import BUILD, NAME, SLUG, VERSION
from installers.virtual_screen import photograph_window, wait_for_windows
from installers.windows.packages import compile_setup
from installers.windows.wine import Wine, new_machine

_UNINSTALL_KEY = rf"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\{SLUG}"
_FILE_TYPE_KEY = r"HKCU\Software\Classes\.cranchar"


def check(earlier: Path | None) -> None:
    """Runs the whole check, and raises `Failure` at the first thing that is wrong."""
    setup = built("windows-setup.exe")
    archive = built("windows-portable.zip")
    with new_machine() as wine:
        installed = _upgrade(wine, setup, earlier)
        print(wine.run(installed / "cran.exe", "self-test", "--on-screen"), end="")
        print(wine.run(installed / "cran.exe", "simulate", ENCOUNTER, "--fights", MANY_FIGHTS), end="")
        _open_from_start_menu(wine, setup)
        _open_character_file(wine)
        _uninstall(wine, installed)

        shutil.unpack_archive(archive, wine.drive / AWKWARD_FOLDER)
        print(wine.run(wine.drive / AWKWARD_FOLDER / SLUG / "cran.exe", "self-test"), end="")


def run_tests(arguments: list[str]) -> None:
    """Runs pytest with these arguments, in the Windows Python under Wine."""
    with new_machine() as wine:
        wine.python("-m", "pytest", *TEST_FLAGS, *arguments)


def _upgrade(wine: Wine, setup: Path, earlier: Path | None) -> Path:
    """Installs an older version and then this one, and returns the folder that it is in."""
    wine.run(earlier or _older_setup(), "/S")
    installed = next(wine.drive.glob(f"users/*/AppData/Local/Programs/{NAME}"))
    leftover = installed / "_internal" / "only-in-the-older-version.dll"
    expect("An older version is installed, in the user's own folder", leftover.parent.exists())
    leftover.touch()
    if earlier:
        with wine.opened(_shortcuts(wine)[0]):
            photograph_window(NAME, BUILD / "windows-earlier.png")
    wine.run(setup, "/S")
    expect("Upgrading removes the older version's files", not leftover.exists())
    expect("Windows lists the new version", VERSION in wine.run("reg", "query", _UNINSTALL_KEY))
    return installed


def _older_setup() -> Path:
    """An older version's setup program: a stand-in made by the same script."""
    bundle = BUILD / "older" / SLUG
    (bundle / "_internal").mkdir(parents=True, exist_ok=True)
    for name in (f"{SLUG}.exe", "cran.exe", "_internal/python.dll"):
        (bundle / name).write_text("older")
    write_icons(BUILD)
    setup = bundle.with_name("older-setup.exe")
    compile_setup(bundle, "0.0.1", setup)
    return setup


def _shortcuts(wine: Wine) -> list[Path]:
    return list(wine.drive.glob(f"users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"))


def _open_from_start_menu(wine: Wine, setup: Path) -> None:
    expect("The Start menu has the app", len(_shortcuts(wine)) == 1)
    with wine.opened(_shortcuts(wine)[0]):
        photograph_window(NAME, BUILD / "windows-window.png")
        expect("Setup refuses to replace an app that is open", wine.attempt(setup, "/S").returncode != 0)
        wine.double_click(character_file_in(wine.drive))
        photograph_window(CHARACTER_QUESTION, BUILD / "windows-hand-over.png")
        expect("A file goes to the window that is open", wait_for_windows(f"^{NAME}$") == 1)


def _open_character_file(wine: Wine) -> None:
    with wine.opened(character_file_in(wine.drive)):
        photograph_window(CHARACTER_QUESTION, BUILD / "windows-file.png")


def _uninstall(wine: Wine, installed: Path) -> None:
    libraries = {path: path.read_bytes() for path in wine.drive.glob("users/*/AppData/**/*.sqlite")}
    expect("The app has made a library", bool(libraries))
    wine.run(installed / "uninstall.exe", "/S")
    wine.wait_until_idle()
    expect(
        "Uninstalling removes the program and its shortcut", not installed.exists() and not _shortcuts(wine)
    )
    left = [
        key for key in (_UNINSTALL_KEY, _FILE_TYPE_KEY) if not wine.attempt("reg", "query", key).returncode
    ]
    expect("Uninstalling removes its registry keys", not left)
    untouched = all(path.exists() and path.read_bytes() == saved for path, saved in libraries.items())
    expect("Uninstalling leaves the library as it was", untouched)
