"""Widgets that are reused from one refresh to the next."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar


class _Hideable(Protocol):
    def setVisible(self, visible: bool, /) -> None: ...


W = TypeVar("W", bound=_Hideable)
T = TypeVar("T")


class Pool(Generic[W]):
    """A widget for each item of a list whose length changes.

    Spare ones are hidden and kept, since making widgets is slow and deleting one loses the focus. `make(index)`
    makes one and puts it in its layout.
    """

    def __init__(self, make: Callable[[int], W]) -> None:
        self._make = make
        self.made: list[W] = []
        self.shown: list[W] = []

    def show_for(self, items: Sequence[T]) -> list[tuple[W, T]]:
        """Shows as many widgets as there are items, and pairs them for the caller to fill."""
        while len(self.made) < len(items):
            self.made.append(self._make(len(self.made)))
        for widget in self.made[len(self.shown) : len(items)]:
            widget.setVisible(True)
        for widget in self.shown[len(items) :]:
            widget.setVisible(False)
        self.shown = self.made[: len(items)]
        return list(zip(self.shown, items, strict=True))
