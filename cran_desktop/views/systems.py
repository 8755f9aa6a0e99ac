"""The registry of each rule system's widgets. No other shared view imports a system."""

from collections.abc import Callable

from cran_desktop.views.interface.system import SystemViews


def _cran() -> SystemViews:
    from cran_desktop.views.cran.system import CRAN_VIEWS

    return CRAN_VIEWS


def _d100() -> SystemViews:
    from cran_desktop.views.d100.system import D100_VIEWS

    return D100_VIEWS


# By the system's key. Each is imported when it is first asked for.
SYSTEM_VIEWS: dict[str, Callable[[], SystemViews]] = {"cran": _cran, "d100": _d100}


def views_of(system_key: str) -> SystemViews:
    """The widgets of the rule system that has that key."""
    return SYSTEM_VIEWS[system_key]()
