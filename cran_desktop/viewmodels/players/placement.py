"""Where the players' window is, as this computer remembers it."""

from PySide6.QtCore import QByteArray

from cran_desktop.viewmodels.preferences import Preferences


class Placement:
    """The window's place. It is noted while the window is open, so that it outlasts a crash."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @property
    def geometry(self) -> QByteArray:
        return self._preferences.get("players_geometry", QByteArray())

    @property
    def display(self) -> str:
        """The name of the display that it was on."""
        return self._preferences.get("players_display", "")

    @property
    def was_left_open(self) -> bool:
        """Whether the app ended without closing it, which only a crash does."""
        return self._preferences.get("players_open", False)

    def note(self, geometry: QByteArray, display: str, is_open: bool) -> None:
        self._preferences.set("players_geometry", geometry)
        self._preferences.set("players_display", display)
        self._preferences.set("players_open", is_open)
