"""The rule systems that the app plays."""

import copyreg
from typing import Any

from cran_desktop.rules.cran.system import CRAN
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.errors import Refusal
from cran_desktop.rules.system import RuleSystem

SYSTEMS: dict[str, RuleSystem[Any]] = {CRAN.key: CRAN, D100_SYSTEM.key: D100_SYSTEM}


def system_named(key: object) -> RuleSystem[Any]:
    if not isinstance(key, str) or key not in SYSTEMS:
        raise Refusal(f"The system must be {' or '.join(SYSTEMS)}, not “{key}”.")
    return SYSTEMS[key]


# A system is sent to a worker process by its key: there is only one of each.
copyreg.pickle(RuleSystem, lambda system: (system_named, (system.key,)))
