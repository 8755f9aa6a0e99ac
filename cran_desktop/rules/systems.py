"""The registry of the rule systems that the app plays. A new system needs a loader here, and its line in LOADERS."""

import copyreg
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem


def _cran() -> RuleSystem[Any]:
    from cran_desktop.rules.cran.system import CRAN_SYSTEM

    return CRAN_SYSTEM


def _d100() -> RuleSystem[Any]:
    from cran_desktop.rules.d100.system import D100_SYSTEM

    return D100_SYSTEM


# By the key that campaigns and files store. A loader gives the same object each time.
LOADERS: dict[str, Callable[[], RuleSystem[Any]]] = {"cran": _cran, "d100": _d100}


class _Systems(Mapping[str, RuleSystem[Any]]):
    """The systems by key. Each is imported when first asked for, so that a campaign does not wait for the others."""

    def __getitem__(self, key: str) -> RuleSystem[Any]:
        return LOADERS[key]()

    def __contains__(self, key: object) -> bool:
        return key in LOADERS

    def __iter__(self) -> Iterator[str]:
        return iter(LOADERS)

    def __len__(self) -> int:
        return len(LOADERS)


SYSTEMS: Mapping[str, RuleSystem[Any]] = _Systems()


def system_named(key: object) -> RuleSystem[Any]:
    """The system of a key that may have come from a file. Raises Refusal if there is none."""
    if not isinstance(key, str) or key not in SYSTEMS:
        raise Refusal(f"The system must be {' or '.join(SYSTEMS)}, not “{key}”.")
    return SYSTEMS[key]


# A system is sent to a worker process by its key: there is only one of each.
copyreg.pickle(RuleSystem, lambda system: (system_named, (system.key,)))
