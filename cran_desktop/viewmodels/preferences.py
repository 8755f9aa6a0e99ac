"""What this computer remembers apart from the library: looks, layout and habits."""

from typing import TypeVar, cast

from PySide6.QtCore import QObject, QSettings, Signal

T = TypeVar("T")
TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Preferences(QObject):
    """Stored values by key. `changed` sends the key of one that was set."""

    changed = Signal(str)

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings

    def get(self, key: str, default: T) -> T:
        """The stored value, as the type of its default."""
        return cast(T, self._settings.value(key, default, type(default)))

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self.changed.emit(key)

    @property
    def shows_odds(self) -> bool:
        return self.get("show_odds", True)

    def toggle_odds(self) -> None:
        self.set("show_odds", not self.shows_odds)

    @property
    def theme(self) -> str:
        """One of system, light and dark."""
        return self.get("theme", "system")

    @property
    def text_scale(self) -> float:
        return self.get("text_scale", 1.0)

    def enlarge_text(self) -> None:
        if larger := [scale for scale in TEXT_SCALES if scale > self.text_scale]:
            self.set("text_scale", larger[0])

    def shrink_text(self) -> None:
        if smaller := [scale for scale in TEXT_SCALES if scale < self.text_scale]:
            self.set("text_scale", smaller[-1])

    def reset_text_size(self) -> None:
        self.set("text_scale", 1.0)
