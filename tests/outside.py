"""Keeps a test that clicks on everything away from the user's folders, the printer and the desktop's programs."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from cran_desktop.views.dialogs.printing import printer


@contextmanager
def no_outside_world(save_as=lambda _: "", to_open=lambda _: [], folder=""):
    """Answers the system's own dialogs, by default with Cancel.

    `save_as(suggested path)` gives the path to save at, and `to_open(name filter)` the files to open.
    """
    answers = (
        (QFileDialog, "getSaveFileName", lambda _, title, path, kinds: (save_as(path), kinds)),
        (QFileDialog, "getOpenFileNames", lambda _, title, path, kinds: (to_open(kinds), kinds)),
        (QFileDialog, "getExistingDirectory", lambda *_: folder),
        (
            printer,
            "ask_and_print",
            lambda *_: 0,
        ),  # Merely making a QPrinter asks the system for its printers.
        (QDesktopServices, "openUrl", lambda _: True),
    )
    with ExitStack() as stack:
        for owner, name, answer in answers:
            stack.enter_context(patch.object(owner, name, answer))
        yield
