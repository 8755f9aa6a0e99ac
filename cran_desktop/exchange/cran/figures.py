"""The drawings of the bodies."""

from functools import cache

from cran_desktop.exchange.interface.figure import Figure, read_figure
from cran_desktop.runtime.paths import RESOURCES


@cache
def figure_named(name: str) -> Figure:
    """The drawing that a body is drawn as, such as "four legs"."""
    return read_figure(RESOURCES / "figures" / f"{name.replace(' ', '-')}.svg")
