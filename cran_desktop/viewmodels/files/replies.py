"""What the app says back when it has dealt with a file, or needs an answer first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cran_desktop.storage.history import ScreenLink

if TYPE_CHECKING:  # A sheet opens without the importer of maps.
    from cran_desktop.viewmodels.maps.importer import Receiver

AWAITING_PACK = "Open your GM's pack to get the rest of the campaign's lists."


@dataclass(frozen=True)
class Done:
    """A passing word that something is done, and the place to show, if any."""

    text: str
    tone: Literal["good", "harm", "plain"] = "plain"
    place: ScreenLink | None = None


@dataclass(frozen=True)
class Report:
    """Something to be read and closed, with `lists` under headings."""

    title: str
    text: str
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class MapToImport:
    """A map file to be read in the background and given to `receive`, after what is `done` already has been told."""

    path: Path
    receive: "Receiver"
    done: Done | None = None


@dataclass(frozen=True)
class SpreadsheetToImport:
    """A spreadsheet, which the Campaign screen is to preview."""

    path: Path


@dataclass(frozen=True)
class Question:
    """Whether to go on, and with which of the `ways` if there are several, by their labels.

    Going on with a `risky` one could take something away, so Enter closes it.
    """

    title: str
    text: str
    go_on: str
    ways: Sequence[tuple[str, Callable[[], Any]]]
    risky: bool = False
    place: ScreenLink | None = None
