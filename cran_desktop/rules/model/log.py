"""The campaign's log: a line as the rules say it, as it is rendered, and as it is stored with when and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import (
    Message,
    Person,
    Span,
    Text,
    arguments_in,
    message,
    rendered,
)
from cran_desktop.rules.core.narration import narrated, narrated_spans
from cran_desktop.rules.model import format1
from cran_desktop.rules.model.fields import MAX_TEXT
from cran_desktop.rules.model.impact import Impact, Revision

# A line is "struck" once it has been corrected.
Tone = Literal["plain", "harm", "good", "gm", "note", "struck"]
People = tuple[tuple[str, str], ...]  # Ids, each with its name.


@dataclass(frozen=True)
class RenderedLine:
    """A line of the log in words, which stay as they were written.

    `detail` is its arithmetic, and `brief` the same without the terms of each sum, where that differs. What the
    players may read of it is worked out from its `sentences`. Lines of format 1 have none.
    """

    text: str
    detail: str = ""
    about: People = ()
    tone: Tone = "plain"
    brief: str = ""
    sentences: tuple[Message, ...] = ()

    @property
    def brief_detail(self) -> str:
        """The arithmetic without the terms of each sum, unless the GM had a hand in it."""
        if not self.sentences:
            return format1.brief_detail(self.detail)
        return self.brief or self.detail

    def spans(self) -> list[Span]:
        """The text piece by piece, so that names and damage can be marked."""
        if not self.sentences:
            return format1.line_spans(self.text, self.about, self.tone == "harm")
        return narrated_spans(self.sentences)


@dataclass(frozen=True)
class LogLine:
    """A line of the log as the rules say it: sentences, and the arithmetic behind them.

    Nothing is put into words until it is asked for, since odds and simulation say far more lines than anyone reads.
    """

    sentences: tuple[Message, ...]
    arithmetic: tuple[Text, ...] = ()
    tone: Tone = "plain"
    also_about: tuple[Person, ...] = ()  # Those who had a part in it, and whom no sentence names.
    impact: Impact | None = field(default=None, compare=False)
    revision: Revision | None = field(default=None, compare=False)

    @cached_property
    def about(self) -> People:
        """Everyone who had a part in it, each once."""
        mentioned = arguments_in((*self.also_about, *self.sentences))
        return tuple({one.person: one.name for one in mentioned if isinstance(one, Person)}.items())

    @property
    def text(self) -> str:
        return narrated(self.sentences)

    @property
    def detail(self) -> str:
        """The arithmetic in words, with the terms of each sum."""
        return self._arithmetic(brief=False)

    def _arithmetic(self, brief: bool) -> str:
        return " · ".join(filter(None, (rendered(step, brief) for step in self.arithmetic)))

    def rendered(self) -> RenderedLine:
        """The line in words, as it is stored."""
        detail = self.detail
        brief = self._arithmetic(brief=True)
        if brief == detail:
            brief = ""
        return RenderedLine(self.text, detail, self.about, self.tone, brief, self.sentences)


def say(
    *sentences: Message,
    arithmetic: Sequence[Text] = (),
    tone: Tone = "plain",
    also_about: Sequence[Person] = (),
) -> LogLine:
    """A LogLine of these sentences."""
    return LogLine(sentences, tuple(arithmetic), tone, tuple(also_about))


def note(text: str) -> LogLine:
    """A line in the GM's own words. Raises Refusal if it is too long."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"A note may have at most {MAX_TEXT:,} characters.")
    return say(message("log.note", "{text}", text=text), tone="note")


@dataclass(frozen=True, kw_only=True)
class StoredLogLine:
    """A line with when and where. `fight` is empty outside fights; `number` is its place in a library, once stored.

    Its `impact` lets it be corrected, and a correction has a `revision`, which names other lines by their numbers.
    """

    line: RenderedLine
    evening: int
    time: str = ""  # Local, as "2026-03-14T19:30".
    fight: str = ""
    round: int = 0
    secret: bool = False
    number: int = field(default=0, compare=False)
    impact: Impact | None = field(default=None, compare=False)
    revision: Revision | None = field(default=None, compare=False)


def numbered_from(first: int, lines: Sequence[StoredLogLine]) -> list[StoredLogLine]:
    """The lines with new numbers. A correction that names one of them, as in a file, names it still."""
    numbers = {one.number: number for number, one in enumerate(lines, first) if one.number}
    return [
        replace(one, number=number, revision=one.revision and one.revision.renumbered(numbers))
        for number, one in enumerate(lines, first)
    ]


def with_corrected_struck(lines: list[StoredLogLine]) -> list[StoredLogLine]:
    """The lines, with those struck out that one of them corrects. So undoing a correction restores its line."""
    numbers = {number for one in lines if one.revision for number in one.revision.struck}
    return [_struck(one) if one.number in numbers else one for one in lines] if numbers else lines


@cached_by_identity
def _struck(written: StoredLogLine) -> StoredLogLine:
    return replace(written, line=replace(written.line, tone="struck"))


@dataclass(frozen=True, kw_only=True)
class LogFilter:
    """Which lines to read. A field left as it is rules nothing out."""

    fight: str | None = None
    evening: int | None = None
    about: str = ""
    public: bool = False
    up_to: int | None = None  # The number of the last line.
