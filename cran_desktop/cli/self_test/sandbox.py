"""What the checks work on: the real window, on a library in a temporary folder."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from cran_desktop.app.garbage import collect_garbage_in_this_thread
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.shell.window import MainWindow

# Returns a few words on what it saw, or raises.
Check = Callable[["Sandbox"], str]


class Unmet(Exception):
    """Something that a check requires is not so."""


def require(holds: object, otherwise: str) -> None:
    """Fails the check with that message, unless the condition holds."""
    if not holds:
        raise Unmet(otherwise)


def is_drawn(image: QImage) -> bool:
    """Whether it has more in it than a background and a border."""
    pixels = image.convertToFormat(QImage.Format.Format_ARGB32)
    return not image.isNull() and len(set(memoryview(pixels.constBits()).cast("I"))) > 8


def _print_unless_about_being_unseen(_kind: object, _context: object, message: str) -> None:
    if not message.startswith(("This plugin does not support", "QFontDatabase: Cannot find font directory")):
        print(message, file=sys.stderr)


class Sandbox:
    """The window, open on a library in `folder`."""

    def __init__(self, folder: Path, on_screen: bool) -> None:
        self.folder = folder
        qInstallMessageHandler(_print_unless_about_being_unseen)
        platform = [] if on_screen else ["-platform", "offscreen"]
        self._app = QApplication.instance() or QApplication(["cran", *platform])
        collect_garbage_in_this_thread()
        self._open()

    def _open(self) -> None:
        self.library = Library(self.folder / "library.sqlite")
        self._settings = QSettings(str(self.folder / "preferences.ini"), QSettings.Format.IniFormat)
        self.window = MainWindow(Campaigns(self.library), Preferences(self._settings))
        self.window.show()

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
        self.settle()
        # Now, or Qt would write the file later and so bring the temporary folder back.
        self._settings.sync()
        self.library.close()

    def restart(self) -> None:
        self.close()
        self._open()

    def each_campaign(self) -> Iterator[Workspace]:
        """Opens each in the window, in turn."""
        campaigns = self.window.campaigns
        require(campaigns.listed(), "the library has no campaign")
        for info in sorted(campaigns.listed(), key=lambda info: info.system):
            yield campaigns.open(info)

    def settle(self) -> None:
        self._app.processEvents()
        self._app.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def attempt(self, check: Check) -> str:
        """Runs a check. It also raises what a slot or a paint event raised, which Qt itself only prints."""
        faults: list[BaseException] = []
        usual = sys.excepthook
        sys.excepthook = lambda _type, fault, _trace: faults.append(fault)
        try:
            seen = check(self)
            self.settle()
        finally:
            sys.excepthook = usual
        if faults:
            raise faults[0]
        return seen
