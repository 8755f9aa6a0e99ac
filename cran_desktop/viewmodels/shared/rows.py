"""A row of a table, as a view-model gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    """A row of a SimpleTable. `tips` and `tones` (colour names) go by column number.

    A SearchList finds it by its `words`, of which the first is its name, or with none by its cells.
    """

    key: str
    cells: Sequence[str]
    tips: Mapping[int, str] = field(default_factory=dict)
    tones: Mapping[int, str] = field(default_factory=dict)
    muted: bool = False
    strong: bool = False
    words: Sequence[str] = ()
