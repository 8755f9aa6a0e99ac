"""A menu, as a view-model gives it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class MenuItem:
    """A command, or with `items` a submenu. `ticked` is None if it has no tick, and `aside` stands at its right.

    `key` is the character that picks it while the menu is open.
    """

    text: str
    run: Callable[[], object] = lambda: None
    ticked: bool | None = None
    why_not: str = ""
    tip: str = ""
    aside: str = ""
    items: tuple["MenuItem", ...] = ()
    key: str = ""


SEPARATOR = MenuItem("")
