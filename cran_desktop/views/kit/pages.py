"""Pages that are made when they are first shown, which keeps their screen quick to open."""

from typing import Protocol


class Page(Protocol):
    """A widget that is brought up to date only while it is in sight."""

    def refresh(self) -> None: ...
