"""The registry of each rule system's part of this layer. Nothing else here imports a system."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cran_desktop.exchange.interface.system import ExchangeSystem


@dataclass(frozen=True)
class Registration:
    """A system's line in the registry. `load` imports its part, which the window starts without.

    `starter_folder` is for a system whose starter is not under resources/starters/.
    """

    load: "Callable[[], ExchangeSystem[Any]]"
    starter_folder: Path | None = None


def _cran() -> "ExchangeSystem[Any]":
    from cran_desktop.exchange.cran.system import EXCHANGE

    return EXCHANGE


def _d100() -> "ExchangeSystem[Any]":
    from cran_desktop.exchange.d100.system import EXCHANGE

    return EXCHANGE


REGISTRY = {"cran": Registration(_cran), "d100": Registration(_d100)}


def exchange_of(system_key: str) -> "ExchangeSystem[Any]":
    """The part of the system with that key."""
    return REGISTRY[system_key].load()
