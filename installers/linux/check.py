"""Installs the .deb in a minimal Debian, uses it and removes it; then tries the .tar.gz there."""

import shutil
import subprocess

from installers.checking import ENCOUNTER, built, expect
from installers.linux.chroot import Chroot, minimal_debian
from installers.product import BUILD, NAME, SLUG, VERSION
from installers.shell import output_of
from installers.virtual_screen import photograph_window, virtual_screen


def check() -> None:
    deb, archive = built("linux-*.deb"), built("linux-*.tar.gz")
    with minimal_debian() as debian, virtual_screen():
        for file in (deb, archive, ENCOUNTER):
            shutil.copy(file, debian.root / "tmp")
        debian.apt("install", f"/tmp/{deb.name}")
        expect("The .deb installs without Python", not list(debian.root.glob("usr/bin/python*")))
        expect("`cran` is on the path", VERSION in output_of(*debian.command("cran", "--version")))
        debian.run("cran", "self-test", "--on-screen")
        debian.run("cran", "simulate", f"/tmp/{ENCOUNTER.name}", "--fights", "2000")
        _open_window(debian)
        _check_desktop_files(debian)

        debian.apt("purge", SLUG)
        expect("Removing it leaves none of its files", not list(debian.root.glob(f"usr/**/{SLUG}*")))
        expect("Removing it leaves the library", any(debian.root.glob("root/.local/share/**/*.sqlite")))

        debian.run("tar", "-xf", f"/tmp/{archive.name}", "-C", "/opt")
        debian.run(f"/opt/{SLUG}/cran", "self-test", "--on-screen")


def _open_window(debian: Chroot) -> None:
    with subprocess.Popen(debian.command(SLUG)) as app:
        try:
            photograph_window(NAME, BUILD / "linux-window.png")
        finally:
            app.kill()


def _check_desktop_files(debian: Chroot) -> None:
    debian.apt("install", "desktop-file-utils", "shared-mime-info")
    debian.run("desktop-file-validate", f"/usr/share/applications/{SLUG}.desktop")
    share = debian.root / "usr" / "share"
    globs = (share / "mime" / "globs").read_text()
    openers = (share / "applications" / "mimeinfo.cache").read_text()
    expect("Character files have a type", "application/x-cran-character:*.cranchar" in globs)
    expect("The app opens that type", f"application/x-cran-character={SLUG}.desktop" in openers)
