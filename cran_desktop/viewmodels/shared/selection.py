"""What a drop-down list shows."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """Options, each a key and a label, and the key of the chosen one. That is "" if there are none."""

    options: tuple[tuple[str, str], ...] = ()
    chosen: str = ""

    @staticmethod
    def of(options: Iterable[tuple[str, str]], wanted: str) -> "Selection":
        """The options with `wanted` chosen, or with the first if that is not among them."""
        listed = tuple(options)
        if any(key == wanted for key, _ in listed):
            return Selection(listed, wanted)
        return Selection(listed, listed[0][0] if listed else "")
