"""The blocks that a document is made of. Every string in them is plain text: a note brings its styles apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cran_desktop.exchange.interface.figure import Figure
from cran_desktop.exchange.notes import NoteLine
from cran_desktop.rules.interface.health import left_of, stage_at
from cran_desktop.rules.model.records import Portrait

# For a Spot that is out of action: its state in words, and the mark after its damage.
STATE_WORDS = {"incapacitated": "out of action", "permanent": "lost for good"}
STATE_MARKS = {"incapacitated": " ×", "permanent": " ××"}

Topic = Literal["", "attacks", "chances", "conditions", "spells", "gear", "other-chances", "other-spells"]


@dataclass(frozen=True)
class Tile:
    """A boxed number, with a label above it and a note below, which may be its working."""

    label: str
    value: str
    note: str = ""
    note_is_working: bool = False


@dataclass(frozen=True)
class Tiles:
    """A row of boxed numbers. On paper their labels are heading enough."""

    title: str
    tiles: Sequence[Tile]
    strong: bool = False


@dataclass(frozen=True)
class Field:
    """A table's column. A "level" is a whole number, also drawn as dots.

    On a phone, its `role` makes an outcome stand out, a remark small print, and folds a number's working away.
    """

    heading: str
    share: float
    kind: Literal["name", "text", "number", "level"] = "text"
    role: Literal["", "outcome", "remark", "working"] = ""


@dataclass(frozen=True)
class TableRow:
    """A row of a table. Its `note` is small print under it, and a `faint` one is there only for completeness.

    Its `working` says how its number adds up, and its `chance`, from 0 to 1, is a bar on a phone.
    """

    cells: Sequence[str]
    note: str = ""
    faint: bool = False
    working: str = ""
    chance: float | None = None

    @property
    def small_print(self) -> str:
        """Its note and its working."""
        return f"{self.note} ({self.working})" if self.note and self.working else self.note or self.working


@dataclass(frozen=True)
class Table:
    """A table, set in `across` columns side by side and followed by `spare` empty rows to write in.

    A blank sheet has `blank` empty rows instead. Without any, it keeps the rows and their first `kept` cells.
    Its `topic` gives it its place on a phone.
    """

    title: str
    fields: Sequence[Field]
    rows: Sequence[TableRow]
    aside: str = ""
    blank_aside: str = ""
    across: int = 1
    spare: int = 0
    blank: int = 0
    kept: int = 0
    topic: Topic = ""


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, which may begin with a `lead` in bold."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class Prose:
    """A section of paragraphs, or a `note`. If `ruled`, lines to write on fill the rest of its page."""

    title: str
    paragraphs: Sequence[Paragraph] = ()
    ruled: bool = False
    note: Sequence[NoteLine] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.paragraphs or self.note)


@dataclass(frozen=True)
class Stage:
    """A point on a Track: what happens `at` this much damage, which a blank sheet leaves open."""

    label: str
    at: int | None


@dataclass(frozen=True)
class Track:
    """Boxes to tick for damage. A blank sheet has `blank` of them for each stage."""

    title: str
    damage: int
    stages: Sequence[Stage]
    aside: str = ""
    blank_aside: str = ""
    blank: int = 20
    unit: str = "HP"
    falls: int = 0  # Which of the stages is the one at which nothing is left.

    @property
    def limit(self) -> int | None:
        return self.stages[self.falls].at

    @property
    def health(self) -> str:
        """What is left, such as "7/12 HP". Empty on a blank sheet."""
        return "" if self.limit is None else f"{left_of(self.damage, self.limit)} {self.unit}"

    def label_of(self, stage: Stage) -> str:
        """A stage by what is then left, such as "Dead at −12". A blank sheet leaves open how many boxes it takes."""
        if stage.at is None or self.limit is None:
            return f"{stage.label} after ___"
        return stage_at(stage.label, stage.at, self.limit)


@dataclass(frozen=True)
class Spot:
    """A hit location. Body and head have 0 `hp` of their own; a blank sheet has None for what is to be filled in."""

    location: str
    hp: int | None
    dr: int | None
    damage: int = 0
    state: str = ""


@dataclass(frozen=True)
class BodyDiagram:
    """A figure with boxes for each hit location, and the `key` that explains them."""

    title: str
    spots: Sequence[Spot]
    key: str
    system: str  # The key of the rule system, whose own views draw the figure.
    figure: Figure | None = None


Section = Tiles | Table | Prose | Track | BodyDiagram


@dataclass(frozen=True)
class Beside:
    """Two stacks of sections. Lines to write on, headed `filler`, make up the shorter."""

    left: Sequence[Section]
    right: Sequence[Section]
    filler: str


@dataclass(frozen=True)
class Columns:
    """Sections that run down two columns, as in a newspaper."""

    sections: Sequence[Section]


Block = Section | Beside | Columns


@dataclass(frozen=True, kw_only=True)
class Document:
    """A printout, as blocks under a head.

    A blank sheet has no `title`. With `one_page`, the print gets smaller if that saves a second page.
    """

    title: str
    kicker: str
    brand: str
    subtitle: str = ""
    framed: bool = False  # Has a place for a portrait.
    portrait: Portrait | None = None
    blocks: Sequence[Block]
    credit: str
    one_page: bool = False


def sections_of(block: Block) -> Sequence[Section]:
    """The sections in a block, in reading order."""
    if isinstance(block, Beside):
        return [*block.left, *block.right]
    return block.sections if isinstance(block, Columns) else [block]
