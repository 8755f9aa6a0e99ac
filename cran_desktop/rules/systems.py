"""The rule systems that the app plays."""

import copyreg
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem

_NAMES = {"cran": "CRAN", "d100": "D100_SYSTEM"}


class _Systems(Mapping[str, RuleSystem[Any]]):
    """Each is imported from `<key>/system.py` when first asked for: a campaign does not wait for the other."""

    def __getitem__(self, key: str) -> RuleSystem[Any]:
        name = _NAMES[key]
        system: RuleSystem[Any] = getattr(import_module(f"cran_desktop.rules.{key}.system"), name)
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


SYSTEMS = _Systems()


def system_named(key: object) -> RuleSystem[Any]:
    if not isinstance(key, str) or key not in SYSTEMS:
        raise Refusal(f"The system must be {' or '.join(SYSTEMS)}, not “{key}”.")
    return SYSTEMS[key]


# A system is sent to a worker process by its key: there is only one of each.
copyreg.pickle(RuleSystem, lambda system: (system_named, (system.key,)))
