"""What the Campaign screen's lists share: rows, a search, and the chosen row or rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Record
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

Rows = tuple[Row, ...]
_MOST_NAMED = 40


@dataclass(frozen=True)
class ListState:
    """What surrounds a list's rows. It `is_empty` if it has none, even with no search."""

    key: str
    query: str
    is_empty: bool


@dataclass(frozen=True)
class FormState:
    """A record in its form, and the campaign by which the form names what it refers to."""

    record: Record
    campaign: Campaign


@dataclass(frozen=True)
class SeveralState:
    """What stands in the form's place while several rows are chosen. Each of the `commands` is a key and a text."""

    title: str
    names: str
    commands: tuple[tuple[str, str], ...]


class ListPageModel(QObject):
    """A list in which one row is chosen. After a verb or a step, call `refresh` and then read the states.

    If it `takes_several`, more rows can be chosen. They are then `several`, and the `key` is the first of them.
    """

    takes_several = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.read_only = workspace.campaign.info.for_player
        self.key = ""
        self.several: list[str] = []
        self.query = ""
        self._last_key = ""
        self._place = 0
        self._has_rows = False

    def rows(self) -> Rows:
        """Those that the search lets through."""
        raise NotImplementedError

    def exists(self, key: str) -> bool:
        raise NotImplementedError

    def follow_choice(self, is_new: bool) -> None:
        """Brings up to date whatever depends on the chosen row. It `is_new` if it is another than last time."""

    def refresh(self, order: Sequence[str] | None = None) -> None:
        """Keeps a row chosen: if it has gone, the one now in its place. `order` has the keys as they are shown."""
        if order is None:
            order = [row.key for row in self.rows()]
        if self.several:
            chosen = set(self.several)
            self.choose_several([key for key in order if key in chosen])
        if not self.exists(self.key):
            self.key = order[min(self._place, len(order) - 1)] if order else ""
        self._place = order.index(self.key) if self.key in order else 0
        self._has_rows = bool(order)
        self.follow_choice(self.key != self._last_key)
        self._last_key = self.key

    def list_state(self) -> ListState:
        return ListState(self.key, self.query, is_empty=not (self._has_rows or self.query))

    def choose(self, key: str) -> None:
        if self.exists(key):
            self.key = key
            self.several = []

    def choose_several(self, keys: Sequence[str]) -> None:
        if keys:
            self.choose(keys[0])
        self.several = list(keys) if len(keys) > 1 else []

    def chosen_records(self) -> Sequence[Record]:
        """The records of the `several`."""
        raise NotImplementedError

    def commands_for_several(self) -> dict[str, str]:
        """By key, the text of what else can be done to them, besides deleting."""
        return {}

    def change_several(self, command: str) -> None:
        """Carries out one of the `commands_for_several`, as one step."""
        raise NotImplementedError

    def several_state(self) -> SeveralState:
        names = [one.name for one in self.chosen_records()]
        commands = tuple(self.commands_for_several().items())
        return SeveralState(f"{len(names):,} chosen", some_of(names, _MOST_NAMED), commands)

    def search(self, query: str) -> None:
        """Narrows the list, and chooses its best match."""
        self.query = query
        self.several = []
        if query and (rows := self.rows()):
            self.key = rows[0].key

    def reveal(self, key: str) -> None:
        """Chooses a row, and ends a search that hides it."""
        if self.exists(key):
            self.choose(key)
            if all(row.key != key for row in self.rows()):
                self.show_all()

    def show_all(self) -> None:
        """Ends the search, and any other filter."""
        self.query = ""


def some_of(names: Sequence[str], most: int) -> str:
    """The first names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
