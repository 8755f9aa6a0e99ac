"""The log in a whole-campaign pack: each piece of text, argument and sentence once, and lines as rows of numbers.

Written out as objects, a long campaign's lines would be many times the limits on a file.
"""

import re
from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.contents import check_count
from cran_desktop.exchange.files.documents import validated
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Amount, Argument, Message, Named, Person
from cran_desktop.rules.core.narration import narrated
from cran_desktop.rules.model.impact import Impact, Revision
from cran_desktop.rules.model.log import People, RenderedLine, StoredLogLine, Tone

T = TypeVar("T")
MAX_LINES = 500_000
MAX_ROWS = 1_000_000  # In each table.
# A short row can point at a long text any number of times.
MAX_UNPACKED_CHARACTERS = 500_000_000
_LARGEST_NUMBER = 10**9
# Where a text is cut into pieces that are likely to come again. Any cuts would do: the pieces are only joined.
_CUTS = re.compile(r"(?= \()|(?= ·)|(?<=\))")

# Validation stops at the first faulty row, of which there may be a million.
_Rows = Annotated[list[T], Field(fail_fast=True)]
_Place = Annotated[int, Field(ge=0)]
_Places = _Rows[_Place]
_Result = tuple[_Place, Impact | None, Revision | None]  # A line, with what lets it be corrected.


class _Tables(BaseModel):
    """The packed log. Its numbers are places in these tables, counted from 0."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    pieces: _Rows[str]
    texts: _Rows[_Places]  # The pieces that are joined.
    templates: _Rows[tuple[str, str, str | None, _Rows[str]]]  # Key, template, public one, arguments' names.
    arguments: _Rows[Argument]
    sentences: _Rows[_Places]  # A template, then its arguments.
    people: _Rows[_Places]  # Arguments, each a person.
    occasions: _Rows[tuple[int, str, str, int]]  # Evening, time, fight, round.
    manners: _Rows[tuple[Tone, bool]]  # Tone, and whether secret.
    lines: _Rows[_Places]  # Occasion, manner, people, the texts of words, detail and brief, then sentences.
    results: _Rows[_Result] = Field(default_factory=list)


class _Table(Generic[T]):
    """Rows without repeats, in the order in which they came."""

    def __init__(self) -> None:
        self.rows: list[T] = []
        self._places: dict[Hashable, int] = {}

    def place_of(self, row: T, key: Hashable = None) -> int:
        """The row's place, once it is added if it is new. A `key` is for a row that is a poor one itself."""
        place = self._places.setdefault(row if key is None else key, len(self.rows))
        if place == len(self.rows):
            self.rows.append(row)
        return place


def packed(lines: Sequence[StoredLogLine], correctable: Container[str] = ()) -> dict[str, Any]:
    """The tables of a log, ready to be written as JSON. Only the fights with `correctable` ids keep their results."""
    tables: dict[str, _Table[Any]] = {
        name: _Table() for name in _Tables.model_fields if name not in ("lines", "results")
    }
    wordings: dict[tuple[int, ...], str] = {}

    def argument_of(argument: Argument) -> int:
        is_own_key = isinstance(argument, str | Person | Named | Amount)
        return tables["arguments"].place_of(argument, None if is_own_key else (repr(argument),))

    def sentence_of(told: Message) -> int:
        template = tables["templates"].place_of((told.key, told.template, told.public, tuple(told.arguments)))
        return tables["sentences"].place_of((template, *map(argument_of, told.arguments.values())))

    @cache
    def text_of(text: str) -> int:
        pieces = filter(None, _CUTS.split(text))
        return tables["texts"].place_of(tuple(map(tables["pieces"].place_of, pieces)))

    @cache
    def people_of(about: People) -> int:
        return tables["people"].place_of(tuple(argument_of(Person(*one)) for one in about))

    rows = []
    for written in lines:
        line = written.line
        sentences = tuple(map(sentence_of, line.sentences))
        if sentences not in wordings:
            wordings[sentences] = narrated(line.sentences)
        is_as_rendered = line.text == wordings[sentences]
        rows.append(
            (
                tables["occasions"].place_of((written.evening, written.time, written.fight, written.round)),
                tables["manners"].place_of((line.tone, written.secret)),
                people_of(line.about),
                text_of("" if is_as_rendered else line.text),
                text_of(line.detail),
                text_of(line.brief),
                *sentences,
            )
        )
    return {name: table.rows for name, table in tables.items()} | {
        "lines": rows,
        "results": _results(lines, correctable),
    }


def _results(lines: Sequence[StoredLogLine], fights: Container[str]) -> Any:
    kept = [(at, one) for at, one in enumerate(lines) if one.fight in fights and (one.impact or one.revision)]
    places = {one.number: at for at, one in kept}
    rows = [(at, one.impact, one.revision and one.revision.renumbered(places)) for at, one in kept]
    return adapter(list[_Result]).dump_python(rows, mode="json", exclude_defaults=True)


def read_log(log: list[Any] | dict[str, Any]) -> list[StoredLogLine]:
    """The lines of a packed log, or of a plain list as format 1 wrote it. Raises Refusal."""
    lines = _listed(log) if isinstance(log, list) else _unpacked(log)
    if not all(0 <= number <= _LARGEST_NUMBER for one in lines for number in (one.evening, one.round)):
        raise Refusal("A line of the log has an impossible evening or round.")
    return lines


def _listed(log: list[Any]) -> list[StoredLogLine]:
    check_count(log, "lines in the log", MAX_LINES)
    for line in log:
        check_size(line, "A line of the log")
    return validated(_Rows[StoredLogLine], log, "The log")


def _unpacked(log: dict[str, Any]) -> list[StoredLogLine]:
    _check_limits(log)
    tables = validated(_Tables, log, "The log")
    try:
        if _unpacked_size(tables) <= MAX_UNPACKED_CHARACTERS:
            return _with_results(_lines_of(tables), tables.results)
    except (IndexError, ValueError):
        raise Refusal("The log is damaged: one of its rows does not fit its tables.") from None
    raise Refusal(
        f"The log is too large: the limit is {MAX_UNPACKED_CHARACTERS:,} characters, once unpacked."
    )


def _check_limits(log: dict[str, Any]) -> None:
    check_size(list(log), "The log")
    tables = {name: rows for name, rows in log.items() if isinstance(rows, list)}
    check_count(tables.get("lines", ()), "lines in the log", MAX_LINES)
    for rows in tables.values():
        check_count(rows, "rows in a table of the log", MAX_ROWS)
    for argument in tables.get("arguments", ()):
        if isinstance(argument, list | dict):
            check_size(argument, "An argument in the log")


def _unpacked_size(tables: _Tables) -> int:
    def sizes(rows: Sequence[object]) -> Callable[[int], int]:
        return [len(to_json(row)) for row in rows].__getitem__

    piece = sizes(tables.pieces)
    template = sizes(tables.templates)
    argument = sizes(tables.arguments)
    occasion = sizes(tables.occasions)
    texts = [sum(map(piece, row)) for row in tables.texts]
    sentences = [template(row[0]) + sum(map(argument, row[1:])) for row in tables.sentences]
    people = [sum(map(argument, row)) for row in tables.people]
    return sum(
        occasion(row[0])
        + people[row[2]]
        + sum([texts[one] for one in row[3:6]])
        + sum([sentences[one] for one in row[6:]])
        for row in tables.lines
    )


def _lines_of(tables: _Tables) -> list[StoredLogLine]:
    """Raises IndexError or ValueError for a row that does not fit."""

    @cache
    def text(place: int) -> str:
        return "".join([tables.pieces[one] for one in tables.texts[place]])

    @cache
    def sentence(place: int) -> Message:
        first, *arguments = tables.sentences[place]
        key, template, public, names = tables.templates[first]
        values = [tables.arguments[one] for one in arguments]
        return Message(key, template, dict(zip(names, values, strict=True)), public)

    @cache
    def wording(*places: int) -> str:
        return narrated([sentence(one) for one in places])

    @cache
    def people(place: int) -> People:
        found = [tables.arguments[one] for one in tables.people[place]]
        about = tuple((one.person, one.name) for one in found if isinstance(one, Person))
        if len(about) < len(found):
            raise ValueError
        return about

    lines = []
    for occasion, manner, about, words, detail, brief, *sentences in tables.lines:
        evening, time, fight, its_round = tables.occasions[occasion]
        tone, secret = tables.manners[manner]
        line = RenderedLine(
            text=text(words) or wording(*sentences),
            detail=text(detail),
            about=people(about),
            tone=tone,
            brief=text(brief),
            sentences=tuple(map(sentence, sentences)),
        )
        lines.append(
            StoredLogLine(line=line, evening=evening, time=time, fight=fight, round=its_round, secret=secret)
        )
    return lines


def _with_results(lines: list[StoredLogLine], results: Sequence[_Result]) -> list[StoredLogLine]:
    """The lines with their results, and those numbered from 1. Raises IndexError or ValueError for a misfit."""
    for place, impact, revision in results:
        lines[place] = replace(lines[place], number=place + 1, impact=impact, revision=revision)
    victims = {place: impact.who for place, impact, _ in results if impact}
    numbers = {place: place + 1 for place in victims}
    for place, _, revision in results:
        if revision:
            strikes_results = revision.struck and all(one in victims for one in revision.struck)
            if not strikes_results or any(victims.get(one) != new.who for one, new in revision.impacts):
                raise ValueError
            lines[place] = replace(lines[place], revision=revision.renumbered(numbers))
    return lines
