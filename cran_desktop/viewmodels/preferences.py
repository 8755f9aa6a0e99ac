"""What this computer remembers apart from the library: looks, layout and habits."""

from typing import TypeVar, cast

from PySide6.QtCore import QObject, QSettings, Signal

T = TypeVar("T")


class Preferences(QObject):
    changed = Signal(str)

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings

    def get(self, key: str, default: T) -> T:
        return cast(T, self._settings.value(key, default, type(default)))

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self.changed.emit(key)

    @property
    def shows_odds(self) -> bool:
        return self.get("show_odds", True)
