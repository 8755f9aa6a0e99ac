"""What the dialog for importing a character lists. It stays the same while the dialog is answered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from cran_desktop.exchange.interface.sheet_parts import SheetPart
from cran_desktop.exchange.interface.wording import OTHER
from cran_desktop.exchange.merge.changes import Answer, SheetChange
from cran_desktop.rules.core.formatting import plain
from cran_desktop.viewmodels.files.character_import import CharacterImport, TickKey
from cran_desktop.viewmodels.files.replies import AWAITING_PACK

MOST_CONTROLS = 400  # Of each kind.
FLAGGED = "Worth a second look"
_SIDES: dict[Answer, str] = {"ours": "Keep what is here", "theirs": "Take the file's", "both": "Keep both"}
_REPEATS: dict[Answer, str] = {"ours": "It happened once", "theirs": "It happened twice"}


@dataclass(frozen=True)
class Tick:
    """A change or an entry to accept or reject, with the reason why it is worth a second look."""

    key: TickKey
    text: str
    flag: str = ""


@dataclass(frozen=True)
class Way:
    """One way to settle a dispute, and the value that it leaves."""

    answer: Answer
    label: str
    value: str
    flag: str


@dataclass(frozen=True)
class Dispute:
    """A part of the sheet that both sides changed."""

    part: SheetPart
    title: str
    ways: tuple[Way, ...]


@dataclass(frozen=True)
class ImportCard:
    """A group of the dialog's rows: its advice, then what is only told, then what is asked."""

    heading: str
    advice: str = ""
    lines: tuple[str, ...] = ()
    ticks: tuple[Tick, ...] = ()
    disputes: tuple[Dispute, ...] = ()


@dataclass(frozen=True)
class ImportListing:
    """The dialog's title, first words and cards."""

    title: str
    introduction: str
    cards: tuple[ImportCard, ...]
    has_several_changes: bool


def listing_of(model: CharacterImport) -> ImportListing:
    """What needs an answer comes first, then what is worth a second look."""
    cards = (
        *_conflicts(model),
        *_changes(model),
        *_newcomer(model),
        *_new_companions(model),
        *_campaign(model),
    )
    return ImportListing(
        f"Import {model.file.sheet.name}",
        _introduction(model),
        tuple(one for one in cards if one.lines or one.ticks or one.disputes),
        len(model.changes) > 1,
    )


def _introduction(model: CharacterImport) -> str:
    info = model.workspace.campaign.info
    campaign = f"“{info.name}”"
    if model.merge is None:
        return f"New to {campaign}. {AWAITING_PACK}" if info.awaits_pack else f"New to {campaign}."
    if not model.changes:
        return f"The file changes nothing on the sheet in {campaign}."
    if model.whole:
        return (
            f"The file is older than the sheet in {campaign}. What you tick goes back to how the file has it."
        )
    if not model.merge.has_ancestor:
        return (
            f"The sheet in {campaign} and the file have no known past in common, so this is all that differs."
        )
    return f"Ticked changes come into {campaign}. What has happened to the sheet here stays."


def _conflicts(model: CharacterImport) -> Iterator[ImportCard]:
    conflicts = [one for one in model.changes if one.conflict][:MOST_CONTROLS]
    yield ImportCard(
        "Changed on both sides", disputes=tuple(_dispute(one) for one in conflicts if not one.repeat)
    )
    yield ImportCard(
        "The same change on both sides",
        "Was one thing written down twice, or did it happen twice?",
        disputes=tuple(_dispute(one) for one in conflicts if one.repeat),
    )


def _dispute(change: SheetChange) -> Dispute:
    labels = _REPEATS if change.repeat else _SIDES
    ways = tuple(
        Way(answer, labels[answer], value, change.flag if answer == "theirs" else "")
        for answer, value in change.options.items()
        if answer in labels
    )
    return Dispute(change.part, _whose(change) + (change.sentence if change.repeat else change.title), ways)


def _whose(change: SheetChange) -> str:
    """What stands before a companion's change where it is not under the companion's name."""
    return f"{change.heading}: " if change.part.field == "companion" else ""


def _ticks(changes: Iterator[SheetChange], mixed: bool = True) -> tuple[Tick, ...]:
    return tuple(Tick(one.part, (_whose(one) if mixed else "") + one.sentence, one.flag) for one in changes)


def _changes(model: CharacterImport) -> Iterator[ImportCard]:
    agreed = [one for one in model.changes if not one.conflict]
    agreed.sort(key=lambda one: not (one.flag or one.rejected))
    listed = agreed[:MOST_CONTROLS]
    flagged = _ticks(one for one in listed if one.flag)
    brought = (f"{one.sentence}. {one.flag}." for one in model.brought if one.flag)
    yield ImportCard(
        FLAGGED,
        "A change that you leave unticked is not taken, and the player is told."
        if flagged and not model.whole
        else "",
        lines=tuple(f"⚠ {line}" for line in (*model.cautions, *brought)),
        ticks=flagged,
    )
    yield ImportCard(
        "Not accepted by your GM",
        "Your GM turned these down, so the file takes them back.",
        ticks=_ticks(one for one in listed if one.rejected),
    )
    usual = (one for one in listed if not (one.flag or one.rejected))
    for heading, changes in groupby(usual, lambda one: one.heading):
        yield ImportCard(heading, ticks=_ticks(changes, mixed=False))
    yield ImportCard(
        "More, accepted or rejected all at once", lines=tuple(one.sentence for one in agreed[MOST_CONTROLS:])
    )


def _newcomer(model: CharacterImport) -> Iterator[ImportCard]:
    for heading, text in (_by_heading(model.brought) | model.glance).items():
        yield ImportCard(heading, lines=(text,) if text else ())
    deals = [] if model.ours else [one.text for one in model.file.sheet.history if one.kind == "gear"]
    yield ImportCard("What was bought, and for how much", lines=tuple(deals[-MOST_CONTROLS:]))


def _new_companions(model: CharacterImport) -> Iterator[ImportCard]:
    system = model.file.system
    for companion in model.companions:
        if not companion.ours:
            sheet = companion.file.sheet
            numbers = system.key_numbers(model.file.campaign, sheet).values()
            at_a_glance = " · ".join(f"{one.label} {plain(one.value)}" for one in numbers)
            gear = (one for one in companion.brought if one.part.field in ("items", "money"))
            lines = (at_a_glance, *_by_heading(gear).values())
            yield ImportCard(f"{sheet.name}, a new companion", lines=tuple(filter(None, lines)))


def _by_heading(brought: Iterable[SheetChange]) -> dict[str, str]:
    told = {
        heading: " · ".join(f"{one.title}: {one.options['theirs']}" for one in held)
        for heading, held in groupby(
            (one for one in brought if one.part.field != "history"), lambda one: one.heading
        )
    }
    told.pop(OTHER, None)  # The name, notes and the like say nothing of how the character was built.
    return told


def _campaign(model: CharacterImport) -> Iterator[ImportCard]:
    def offers(new: bool) -> tuple[Tick, ...]:
        return tuple(Tick(one.entry.id, one.text) for one in model.offers if one.is_new == new)[
            :MOST_CONTROLS
        ]

    yield ImportCard(
        "Entries that this campaign lacks",
        "Ticked, it joins the lists. Unticked, only this sheet keeps it.",
        ticks=offers(new=True),
    )
    yield ImportCard(
        "Entries that differ in the file",
        "Ticked, the file's version replaces this campaign's, for everyone.",
        ticks=offers(new=False),
    )
    advice = "This campaign's rules stay, and the sheet is checked by them."
    if model.for_player:
        advice += " Ask your GM for a newer pack."
    yield ImportCard("House rules that differ in the file", advice, lines=tuple(model.rules))
