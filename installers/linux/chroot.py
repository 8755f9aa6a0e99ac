"""A minimal Debian, with no Python, in a folder. It needs root."""

import os
import platform
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers import system_packages
from installers.product import CACHE
from installers.shell import Failure, output_of, run

# The mounts and every process started inside end with the command, because they live in its own namespaces.
_ISOLATED = ["unshare", "--mount", "--pid", "--fork", "--kill-child"]
_ENTER = """
root=$1; shift
mount -t proc proc "$root/proc" && mount --rbind /dev "$root/dev" && exec chroot "$root" "$@"
"""
_VARIABLES = ["HOME=/root", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"]


class Chroot:
    """A Debian in the folder `root`, in which commands can be run."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def command(self, *inside: str | Path) -> list[str | Path]:
        """The command line that runs a command inside, with a clean environment."""
        display = [f"DISPLAY={os.environ['DISPLAY']}"] if "DISPLAY" in os.environ else []
        return [*_ISOLATED, "sh", "-c", _ENTER, "sh", self.root, "env", "-i", *_VARIABLES, *display, *inside]

    def run(self, *inside: str | Path) -> None:
        run(*self.command(*inside))

    def apt(self, *arguments: str) -> None:
        output_of(*self.command("apt-get", "-qq", "--yes", "--no-install-recommends", *arguments))

    @contextmanager
    def started(self, *inside: str | Path) -> Iterator[subprocess.Popen[str]]:
        """A command that runs inside until the block ends, with pipes for its input and output."""
        pipe = subprocess.PIPE
        with subprocess.Popen(self.command(*inside), stdin=pipe, stdout=pipe, text=True) as process:
            try:
                yield process
            finally:
                process.kill()


@contextmanager
def minimal_debian() -> Iterator[Chroot]:
    """A fresh minimal Debian: a copy of the kept one, thrown away when the block ends."""
    if os.geteuid() != 0:
        raise Failure("A chroot needs root. Run this again with sudo.")
    system_packages.provide_programs({"debootstrap": "debootstrap", "unshare": "util-linux"})
    debian = Chroot(CACHE / "chroot")
    shutil.rmtree(debian.root, ignore_errors=True)
    try:
        run("cp", "--archive", _untouched_debian(), debian.root)
        (debian.root / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
        debian.apt("update")
        yield debian
    finally:
        shutil.rmtree(debian.root, ignore_errors=True)


def _untouched_debian() -> Path:
    """The folder of the kept Debian, made once: the release that this machine runs, from the mirror that it uses."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    kept = CACHE / release
    unfinished = CACHE / f"{release}-unfinished"
    if kept.exists():
        return kept
    mirrors = output_of("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Release: {release}").split()
    if not mirrors:
        raise Failure(f"apt knows no mirror for {release}. Run `apt-get update` first.")
    print(f"Making a minimal {release} in {kept}.", flush=True)
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    output_of(*_ISOLATED, "debootstrap", "--variant=minbase", release, unfinished, mirrors[0])
    return unfinished.rename(kept)
