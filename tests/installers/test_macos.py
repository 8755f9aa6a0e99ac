"""None of Apple's tools run here: these show only what they would be asked to do."""

import plistlib
import subprocess
import sys

import pytest

from installers import product
from installers.macos import app, disk_image
from installers.shell import ROOT, Failure

NOTARY = {"APPLE_ID": "gm", "APPLE_TEAM_ID": "TEAM", "APPLE_APP_PASSWORD": "secret"}
IDENTITY = {"MACOS_SIGNING_IDENTITY": "Developer ID Application: Test"}


def test_the_app_is_a_window_that_opens_both_file_types():
    info = plistlib.loads(plistlib.dumps(app.info_plist()))
    assert (info["CFBundleExecutable"], info["LSBackgroundOnly"]) == ("cran-desktop", False)
    extensions = {
        one["UTTypeIdentifier"]: one["UTTypeTagSpecification"]["public.filename-extension"]
        for one in info["UTExportedTypeDeclarations"]
    }
    opened = [extensions[name] for one in info["CFBundleDocumentTypes"] for name in one["LSItemContentTypes"]]
    assert opened == [["cranchar"], ["cranpack"]]


def test_a_file_open_event_names_its_file():
    # In a process of its own, since each has one application object.
    script = """
from PySide6.QtGui import QFileOpenEvent
from cran_desktop.app.launch import Application
app = Application([])
app.files_given.connect(lambda files: print(*(file.name for file in files)))
app.sendEvent(app, QFileOpenEvent("/Users/gm/Maud Harrow.cranchar"))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
        == "Maud Harrow.cranchar\n"
    )


def test_a_real_identity_signs_with_readable_entitlements(monkeypatch):
    monkeypatch.setenv("MACOS_SIGNING_IDENTITY", "")
    assert app.signing_options() == {}
    monkeypatch.setenv("MACOS_SIGNING_IDENTITY", "Someone")
    assert app.signing_options()["codesign_identity"] == "Someone"
    assert plistlib.loads(app.ENTITLEMENTS.read_bytes())


@pytest.fixture
def steps_with(monkeypatch, tmp_path):
    if sys.platform == "win32":
        pytest.skip("the disk image holds a symbolic link")

    def steps(credentials, busy_for=0):
        commands = []

        def run(*command):
            commands.append(command)
            if command[0] == "hdiutil" and commands.count(command) <= busy_for:
                raise Failure("hdiutil failed with status 1.")

        monkeypatch.setattr(disk_image, "_PAUSE_SECONDS", 0)
        for name in NOTARY | IDENTITY:
            monkeypatch.setenv(name, credentials.get(name, ""))
        monkeypatch.setattr(product, "DIST", tmp_path / "dist")
        monkeypatch.setattr(disk_image, "run", run)
        disk_image.write_dmg(tmp_path / app.FOLDER_NAME)
        return [f"{program} {first}" for program, first, *_ in commands if program != "ditto"]

    return steps


def test_without_credentials_the_image_is_only_made(steps_with):
    assert steps_with({}) == ["codesign --verify", "hdiutil create"]


def test_with_credentials_the_image_is_signed_then_notarised_then_stapled(steps_with):
    assert steps_with(NOTARY | IDENTITY)[2:] == ["codesign --sign", "xcrun notarytool", "xcrun stapler"]


def test_a_busy_hdiutil_is_tried_again_until_it_works(steps_with):
    assert steps_with(IDENTITY, busy_for=2)[1:] == [*["hdiutil create"] * 3, "codesign --sign"]
    assert steps_with({}, busy_for=disk_image.MAX_TRIES - 1).count("hdiutil create") == disk_image.MAX_TRIES


def test_an_hdiutil_that_never_works_stops_the_build(steps_with):
    with pytest.raises(Failure, match="hdiutil failed"):
        steps_with({}, busy_for=disk_image.MAX_TRIES)


def test_half_the_credentials_names_the_rest(steps_with):
    with pytest.raises(Failure, match="APPLE_TEAM_ID, APPLE_APP_PASSWORD, MACOS_SIGNING_IDENTITY"):
        steps_with({"APPLE_ID": "gm"})
