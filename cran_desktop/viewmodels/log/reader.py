"""Reading a part of the log: its latest page, whom it is about, and its export."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.markdown import by_round, log_as_markdown
from cran_desktop.rules.model.log import LogFilter, People, StoredLogLine
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.workspace import Workspace

PAGE = 60
DETAILS = {
    "none": "No arithmetic",
    "latest": "Arithmetic of the latest line",
    "short": "Arithmetic",
    "full": "Arithmetic with every term",
}


@dataclass(frozen=True)
class LogState:
    """The lines that a `selection` shows, and the `people` whom it can be about."""

    selection: LogFilter
    lines: tuple[StoredLogLine, ...]
    has_earlier: bool
    people: People

    @property
    def latest(self) -> StoredLogLine | None:
        return self.lines[-1] if self.lines else None

    def news_since(self, before: "LogState") -> str:
        """The lines that have been added, for a screen reader to say."""
        if before.selection != self.selection or not before.lines:
            return ""
        first_new = bisect(self.lines, before.lines[-1].number, key=lambda one: one.number)
        return " ".join(one.line.text for one in self.lines[first_new:])


class LogReader:
    """Reads only the latest lines of what is selected, until asked for more. `heading_of` groups the lines."""

    def __init__(self, workspace: Workspace, heading_of: Callable[[StoredLogLine], str] = by_round) -> None:
        self._workspace = workspace
        self.heading_of = heading_of
        self._selection = LogFilter()
        self._name = ""
        self._people: People = ()
        self._count = PAGE
        self._shown: tuple[StoredLogLine, ...] = ()

    def select(self, selection: LogFilter, name: str, people: Iterable[tuple[str, str]]) -> None:
        """Turns to a part of the log. `name` is the title of an export; `people` are ids and names to filter by."""
        self._name = name
        self._people = tuple(people)
        about = self._selection.about
        self._turn_to(replace(selection, about=about if about in dict(self._people) else ""))

    def filter_by(self, who: str) -> None:
        """Shows only the lines about one of the people, or with "" all."""
        self._turn_to(replace(self._selection, about=who))

    def _turn_to(self, selection: LogFilter) -> None:
        if selection != self._selection:
            self._selection = selection
            self._count = PAGE
            self._shown = ()

    def show_earlier(self) -> None:
        """Shows three times as many lines."""
        self._count = 3 * max(PAGE, len(self._shown))
        self._shown = ()

    def state(self) -> LogState:
        """The first line shown stays first until a page has been added, so that most steps only append."""
        most = self._count + PAGE
        read = self._workspace.lines(self._selection, most + 1)
        first = self._shown[0].number if self._shown else None
        start = next((at for at, one in enumerate(read) if one.number == first), None)
        if start is None or len(read) - start > most:
            start = max(0, len(read) - self._count)
        self._shown = tuple(read[start:])
        return LogState(self._selection, self._shown, start > 0, self._people)

    def title(self, with_secrets: bool) -> str:
        """The title of an export. A fight's name is the GM's own, and may give away what is in it."""
        if with_secrets or not self._selection.fight:
            return self._name
        return f"{self._workspace.campaign.info.name}, a fight"

    def markdown(self, with_secrets: bool) -> str:
        """All that is selected, and not only the lines shown."""
        title = self.title(with_secrets)
        whole = replace(self._selection, up_to=None)
        if with_secrets:
            return log_as_markdown(title, self._workspace.lines(whole), self.heading_of)
        return log_as_markdown(title, PlayersView(self._workspace).lines(whole), _public_heading)

    def export(self, path: Path, with_secrets: bool) -> None:
        write_atomically(path, self.markdown(with_secrets).encode())


def _public_heading(written: StoredLogLine) -> str:
    return by_round(written) or ("A fight" if written.fight else "At the table")
