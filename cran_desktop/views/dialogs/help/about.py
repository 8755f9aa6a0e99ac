"""The version, and whose rules these are."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from cran_desktop import __version__
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.views import APP_NAME
from cran_desktop.views.kit import Dialog, label


def show_about(window: QWidget) -> None:
    """Opens the dialog with the version and the credits."""
    dialog = Dialog(window, f"{APP_NAME} {__version__}")
    for text in (
        "Character sheets and combat for two tabletop rule systems. It works offline, and sends nothing anywhere.",
        " ".join(f"{system.title} is by {system.author}." for system in SYSTEMS.values()),
        f"It uses Qt {qVersion()} under the GNU LGPL 3, and the Inter typeface under the SIL Open Font License.",
    ):
        dialog.body.addWidget(label(text, wrap=True))
    dialog.add_buttons("Close", cancel_text="")
    dialog.open()
