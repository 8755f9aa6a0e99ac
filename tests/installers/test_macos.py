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

    def steps(credentials):
        commands = []
        for name in NOTARY | IDENTITY:
            monkeypatch.setenv(name, credentials.get(name, ""))
        monkeypatch.setattr(product, "DIST", tmp_path / "dist")
        monkeypatch.setattr(disk_image, "run", lambda *command: commands.append(command))
        disk_image.write_dmg(tmp_path / app.FOLDER_NAME)
        return [f"{program} {first}" for program, first, *_ in commands if program != "ditto"]

    return steps


def test_without_credentials_the_image_is_only_made(steps_with):
    assert steps_with({}) == ["codesign --verify", "hdiutil create"]


def test_with_credentials_the_image_is_signed_then_notarised_then_stapled(steps_with):
    assert steps_with(NOTARY | IDENTITY)[2:] == ["codesign --sign", "xcrun notarytool", "xcrun stapler"]


def test_half_the_credentials_names_the_rest(steps_with):
    with pytest.raises(Failure, match="APPLE_TEAM_ID, APPLE_APP_PASSWORD, MACOS_SIGNING_IDENTITY"):
        steps_with({"APPLE_ID": "gm"})
