"""Installs the .deb in a minimal Debian, uses it and removes it; then tries the .tar.gz there."""

import shutil
from pathlib import Path

from installers.checking import CHARACTER_QUESTION, ENCOUNTER, MANY_FIGHTS, built, character_file_in, expect
from installers.linux.chroot import Chroot, minimal_debian
from installers.product import BUILD, NAME, SLUG, VERSION
from installers.shell import output_of
from installers.virtual_screen import photograph_window, virtual_screen


def check(earlier: Path | None) -> None:
    """Runs the whole check, and raises `Failure` at the first thing that is wrong."""
    deb = built("linux-*.deb")
    archive = built("linux-*.tar.gz")
    with minimal_debian() as debian, virtual_screen():
        for file in (deb, archive, ENCOUNTER):
            shutil.copy(file, debian.root / "tmp")
        if earlier:
            _use_earlier(debian, earlier)
        debian.apt("install", f"/tmp/{deb.name}")
        expect("The .deb installs without Python", not list(debian.root.glob("usr/bin/python*")))
        expect("`cran` is on the path", VERSION in output_of(*debian.command("cran", "--version")))
        debian.run("cran", "self-test", "--on-screen")
        debian.run("cran", "simulate", f"/tmp/{ENCOUNTER.name}", "--fights", MANY_FIGHTS)
        _open_window(debian)
        _check_desktop_files(debian)

        debian.apt("purge", SLUG)
        expect("Removing it leaves none of its files", not list(debian.root.glob(f"usr/**/{SLUG}*")))
        expect("Removing it leaves the library", any(debian.root.glob("root/.local/share/**/*.sqlite")))

        debian.run("tar", "-xf", f"/tmp/{archive.name}", "-C", "/opt")
        debian.run(f"/opt/{SLUG}/cran", "self-test", "--on-screen")


def _use_earlier(debian: Chroot, deb: Path) -> None:
    """Installs an earlier release and opens it, so that today's meets its files and its library."""
    shutil.copy(deb, debian.root / "tmp")
    debian.apt("install", f"/tmp/{deb.name}")
    with debian.started(SLUG):
        photograph_window(NAME, BUILD / "linux-earlier.png")
    expect("The earlier release made a library", any(debian.root.glob("root/.local/share/**/*.sqlite")))


def _open_window(debian: Chroot) -> None:
    """Opens the app, and hands it a file by starting it again.

    Both starts are from one shell, since each command in the chroot has process numbers of its own.
    """
    file = character_file_in(debian.root).relative_to(debian.root)
    script = f'{SLUG} & read go; timeout 60 {SLUG} "$0"; echo $?; wait'
    with debian.started("sh", "-c", script, file) as shell:
        assert shell.stdin
        assert shell.stdout
        photograph_window(NAME, BUILD / "linux-window.png")
        print(file=shell.stdin, flush=True)
        expect("A second start hands its file over and ends", shell.stdout.readline() == "0\n")
        photograph_window(CHARACTER_QUESTION, BUILD / "linux-file.png")


def _check_desktop_files(debian: Chroot) -> None:
    debian.apt("install", "desktop-file-utils", "shared-mime-info")
    debian.run("desktop-file-validate", f"/usr/share/applications/{SLUG}.desktop")
    share = debian.root / "usr" / "share"
    globs = (share / "mime" / "globs").read_text()
    openers = (share / "applications" / "mimeinfo.cache").read_text()
    expect("Character files have a type", "application/x-cran-character:*.cranchar" in globs)
    expect("The app opens that type", f"application/x-cran-character={SLUG}.desktop" in openers)
