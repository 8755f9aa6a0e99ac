"""Choosing from one of the campaign's lists."""

from dataclasses import dataclass

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState, Options
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class Offer:
    """What a catalogue says of the chosen entry.

    `status` is what there is to spend. Only gear has a price to `buy` at, and a `quantity`.
    """

    status: str
    about: str
    take: ButtonState
    buy: ButtonState | None = None
    quantity: int = 1


class Catalogue(SheetPart[S]):
    """A list of entries that can be added to the sheet. It stays open for more, and each is one undo step."""

    chosen = ""  # The id of an entry, or empty when none is listed.

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def headers(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def number_columns(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def kinds(self) -> Options:
        """What the list can be narrowed to. The empty key is everything."""
        raise NotImplementedError

    def rows(self, kind: str) -> list[Row]:
        """All of that kind, whatever is being searched for."""
        raise NotImplementedError

    def choose(self, entry_id: str) -> None:
        self.chosen = entry_id

    def state(self) -> Offer:
        raise NotImplementedError

    def take(self) -> None:
        """Adds the chosen entry to the sheet."""
        raise NotImplementedError

    def enter(self) -> None:
        """Does what Enter does with the chosen entry."""
        self.take()
