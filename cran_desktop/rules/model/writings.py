"""What the GM writes beside the game. Each is a record apart, so that no file for a player can carry it."""

from dataclasses import dataclass
from typing import Annotated

from cran_desktop.rules.model.fields import FieldSpec, Name
from cran_desktop.rules.model.records import Record


@dataclass(frozen=True, kw_only=True)
class GmNotes(Record):
    """The GM's own notes on the sheet that has the same id."""

    shelf = "gm_note"

    name: Name = "The GM's notes"
    text: Annotated[str, FieldSpec("The GM's notes", long=True)] = ""


@dataclass(frozen=True, kw_only=True)
class EveningNotes(Record):
    """What the GM says of the evening whose number is its id. The `story` opens its recap.

    Its name is as "3 · The ford", or with no title "Evening 3". With no `date`, it has that of its first line.
    """

    shelf = "evening"

    title: Annotated[str, FieldSpec("Title")] = ""
    date: Annotated[str, FieldSpec("Date")] = ""  # As "2026-03-14".
    story: Annotated[str, FieldSpec("The story", long=True)] = ""


@dataclass(frozen=True, kw_only=True)
class Handout(Record):
    """A picture, a text to read aloud or both, for the players' window. Its name is for the GM alone."""

    shelf = "handout"

    text: Annotated[str, FieldSpec("Text", long=True)] = ""
    picture: str = ""  # The id of a Portrait.


WRITINGS: tuple[type[Record], ...] = (GmNotes, EveningNotes, Handout)
