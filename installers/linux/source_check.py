"""In a minimal Debian with only Python: starts the app and the tests from a clone, then installs a wheel."""

import shutil
import ssl
from pathlib import Path

from installers.checking import expect
from installers.linux.chroot import Chroot, minimal_debian
from installers.product import BUILD, NAME, SLUG
from installers.shell import ROOT, output_of
from installers.virtual_screen import photograph_window, virtual_screen

_CLONE = "/home/Mes jeux/clone"
_START = ("python3", f"{_CLONE}/installers/start.py")
_SET_UP_SECONDS = 1200


def check(pytest_arguments: list[str]) -> None:
    """Runs the whole check, and raises `Failure` at the first thing that is wrong."""
    with minimal_debian() as debian, virtual_screen():
        debian.apt("install", "python3")
        _trust_what_this_machine_trusts(debian)
        clone = debian.root / _CLONE.lstrip("/")
        _copy_tracked_files(clone)

        with debian.started(*_START):
            photograph_window(NAME, BUILD / "source-window.png", _SET_UP_SECONDS)
        debian.run("unshare", "--net", *_START, "cran", "self-test")
        print("ok  A later start needs no network", flush=True)
        debian.run(*_START, "test", *pytest_arguments)

        debian.run("python3", "-m", "venv", "/opt/app")
        debian.run("/opt/app/bin/pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "/tmp", _CLONE)
        shutil.rmtree(clone)
        wheels = [f"/tmp/{wheel.name}" for wheel in debian.root.glob("tmp/*.whl")]
        expect("The clone makes a wheel", len(wheels) == 1)
        debian.run("/opt/app/bin/pip", "install", "--quiet", *wheels)
        debian.run("/opt/app/bin/cran", "self-test")
        with debian.started(f"/opt/app/bin/{SLUG}"):
            photograph_window(NAME, BUILD / "wheel-window.png")


def _trust_what_this_machine_trusts(debian: Chroot) -> None:
    """Gives pip this machine's certificates, so that it also works on a network that has its own."""
    if certificates := ssl.get_default_verify_paths().cafile:
        shutil.copy(certificates, debian.root / "etc" / "certificates.pem")
        (debian.root / "etc" / "pip.conf").write_text("[global]\ncert = /etc/certificates.pem\n")


def _copy_tracked_files(clone: Path) -> None:
    for name in filter(None, output_of("git", "ls-files", "-z").split("\0")):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
