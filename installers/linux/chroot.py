"""A minimal Debian, with no Python, in a folder. It needs root."""

import os
import platform
import shutil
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


class Chroot:
    def __init__(self, root: Path) -> None:
        self.root = root

    def command(self, *inside: str | Path) -> list[str | Path]:
        variables = [
            "HOME=/root",
            "PATH=/usr/sbin:/usr/bin",
            "LANG=C.UTF-8",
            "DEBIAN_FRONTEND=noninteractive",
        ]
        if display := os.environ.get("DISPLAY"):
            variables.append(f"DISPLAY={display}")
        return [*_ISOLATED, "sh", "-c", _ENTER, "sh", self.root, "env", "-i", *variables, *inside]

    def run(self, *inside: str | Path) -> None:
        run(*self.command(*inside))

    def apt(self, *arguments: str) -> None:
        output_of(*self.command("apt-get", "-qq", "--yes", "--no-install-recommends", *arguments))


@contextmanager
def minimal_debian() -> Iterator[Chroot]:
    """The release that this machine runs, from the mirror that it uses. Thrown away afterwards."""
    if os.geteuid() != 0:
        raise Failure("A chroot needs root. Run this again with sudo.")
    system_packages.provide_programs({"debootstrap": "debootstrap", "unshare": "util-linux"})
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    mirrors = output_of("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Release: {release}").split()
    if not mirrors:
        raise Failure(f"apt knows no mirror for {release}. Run `apt-get update` first.")
    root = CACHE / "chroot"
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    print(f"Making a minimal {release} in {root}.", flush=True)
    try:
        output_of(*_ISOLATED, "debootstrap", "--variant=minbase", release, root, mirrors[0])
        yield Chroot(root)
    finally:
        shutil.rmtree(root)
