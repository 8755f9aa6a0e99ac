"""Packing the .app as a .dmg, signed and notarised when credentials are given."""

import os
import platform
import shutil
from pathlib import Path

from installers import product
from installers.macos.app import signing_identity
from installers.shell import Failure, run

_NOTARY_FLAGS = {"APPLE_ID": "--apple-id", "APPLE_TEAM_ID": "--team-id", "APPLE_APP_PASSWORD": "--password"}


def write_dmg(app: Path) -> Path:
    notary = _notary_credentials()
    run("codesign", "--verify", "--deep", "--strict", app)
    volume = app.parent / "volume"
    shutil.rmtree(volume, ignore_errors=True)
    volume.mkdir()
    run("ditto", app, volume / app.name)
    (volume / "Applications").symlink_to("/Applications")
    processor = "apple-silicon" if platform.machine() == "arm64" else "intel"
    path = product.package_path(f"macos-{processor}.dmg")
    run(
        "hdiutil",
        "create",
        "-volname",
        product.NAME,
        "-srcfolder",
        volume,
        "-fs",
        "HFS+",
        "-format",
        "ULMO",
        path,
    )
    if identity := signing_identity():
        run("codesign", "--sign", identity, "--timestamp", path)
    if notary:
        run("xcrun", "notarytool", "submit", path, "--wait", *notary)
        # This fails if Apple rejected the app, which `submit` only reports.
        run("xcrun", "stapler", "staple", path)
    return path


def _notary_credentials() -> list[str]:
    absent = [name for name in _NOTARY_FLAGS if not os.environ.get(name)]
    if len(absent) == len(_NOTARY_FLAGS):
        return []
    if not signing_identity():
        absent.append("MACOS_SIGNING_IDENTITY")
    if absent:
        raise Failure(f"Notarising also needs {', '.join(absent)}.")
    return [word for name, flag in _NOTARY_FLAGS.items() for word in (flag, os.environ[name])]
