"""What the Session screen expects of the tools on its tabs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class SessionTool:
    """`key` is the subject of its Place. `make` gives a widget with a `refresh()`.

    A system's `table` module lists its own as `ROLLS`, the first tabs, and `CLOSING`, the last.
    """

    key: str
    title: str
    make: Callable[[Workspace, Preferences], Any]
