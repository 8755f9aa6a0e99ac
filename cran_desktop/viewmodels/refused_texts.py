"""Long texts that could not be saved, and are kept so that they are not lost."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


@dataclass(frozen=True)
class UnsavedText:
    """Something typed that the library does not have, and the reason."""

    title: str
    text: str
    cause: str


class TextPlace(NamedTuple):
    """Where a text belongs: a field's name, and the id of the record that the field showed."""

    field: str
    subject: str


class RefusedTexts(QObject):
    """A window's refused texts. Each comes back to its field whenever that shows the same record again."""

    changed = Signal()
    cleared = Signal()  # Their fields must show what is stored.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.texts: dict[TextPlace, UnsavedText] = {}

    def keep(self, place: TextPlace, text: str, cause: str) -> None:
        self.texts[place] = UnsavedText(place.field, text, cause)
        self.changed.emit()

    def forget(self, place: TextPlace) -> bool:
        """Drops one text, and says whether there was one."""
        if self.texts.pop(place, None) is None:
            return False
        self.changed.emit()
        return True

    def clear(self) -> None:
        if self.texts:
            self.texts.clear()
            self.cleared.emit()
            self.changed.emit()
