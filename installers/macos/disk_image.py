"""Packing the .app as a .dmg, signed and notarised when credentials are given."""

import os
import platform
import shutil
import time
from pathlib import Path

from installers import product
from installers.macos.app import signing_identity
from installers.shell import Failure, run

MAX_TRIES = 10
_PAUSE_SECONDS = 10
_NOTARY_FLAGS = {"APPLE_ID": "--apple-id", "APPLE_TEAM_ID": "--team-id", "APPLE_APP_PASSWORD": "--password"}


def write_dmg(app: Path) -> Path:
    """Packs the .app into dist/, and returns the image's path."""
    notary = _notary_credentials()
    run("codesign", "--verify", "--deep", "--strict", app)
    volume = app.parent / "volume"
    shutil.rmtree(volume, ignore_errors=True)
    volume.mkdir()
    run("ditto", app, volume / app.name)
    (volume / "Applications").symlink_to("/Applications")
    processor = "apple-silicon" if platform.machine() == "arm64" else "intel"
    path = product.package_path(f"macos-{processor}.dmg")
    _create_image(volume, path)
    if identity := signing_identity():
        run("codesign", "--sign", identity, "--timestamp", path)
    if notary:
        run("xcrun", "notarytool", "submit", path, "--wait", *notary)
        # This fails if Apple rejected the app, which `submit` only reports.
        run("xcrun", "stapler", "staple", path)
    return path


def _create_image(volume: Path, path: Path) -> None:
    """Runs hdiutil until it works. It often finds the volume busy, while macOS scans the new files for malware."""
    # -ov overwrites what a failed try left.
    options = ["-ov", "-volname", product.NAME, "-fs", "HFS+", "-format", "ULMO"]
    for tries_left in reversed(range(MAX_TRIES)):
        try:
            run("hdiutil", "create", *options, "-srcfolder", volume, path)
            return
        except Failure:
            if not tries_left:
                raise
        print(f"Trying hdiutil again in {_PAUSE_SECONDS} seconds.", flush=True)
        time.sleep(_PAUSE_SECONDS)


def _notary_credentials() -> list[str]:
    """The arguments that sign notarytool in, or none. Raises `Failure` if only some are set."""
    absent = [name for name in _NOTARY_FLAGS if not os.environ.get(name)]
    if len(absent) == len(_NOTARY_FLAGS):
        return []
    if not signing_identity():
        absent.append("MACOS_SIGNING_IDENTITY")
    if absent:
        raise Failure(f"Notarising also needs {', '.join(absent)}.")
    return [word for name, flag in _NOTARY_FLAGS.items() for word in (flag, os.environ[name])]
