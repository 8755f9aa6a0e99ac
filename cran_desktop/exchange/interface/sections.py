"""Pieces of printouts that any system can use."""

from collections.abc import Callable, Iterable
from typing import Any

from cran_desktop.exchange.interface.document import (
    Field,
    Paragraph,
    Prose,
    Table,
    TableRow,
    Tile,
)
from cran_desktop.exchange.notes import note_lines
from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message, spans
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effect_words import EffectWords
from cran_desktop.rules.model.sheet import Sheet

GAP = "____"  # To write in.


def credit_of(system: RuleSystem[Any]) -> str:
    """The line at the foot of every printout."""
    return f"{system.title}: rules by {system.author}"


def joined(*texts: object, by: str = " · ") -> str:
    """Those of the texts that are not empty, on one line."""
    return by.join(str(text) for text in texts if text)


def terms(number: Sum) -> str:
    """The terms of a sum, or nothing where they would only repeat the number."""
    first, *others = number.terms
    if not others:
        return ""
    # A colon keeps the term's value apart from a number that fills the end of its name.
    last = next((span for span in reversed(spans(first.name)) if span.text), None)
    if last and last.argument is not None and last.text[-1].isdigit():
        first = Term(message("term.then_value", "{name}:", name=first.name), first.value)
    return str(Sum((first, *others)))


def tile(label: str, number: Sum, note: str = "") -> Tile:
    """A boxed number with its terms, or the note if it has none."""
    working = terms(number)
    return Tile(label, plain(number.value), working or note, note_is_working=bool(working))


def prose(title: str, *paragraphs: tuple[str, str]) -> Prose:
    """A section of paragraphs, each given as its lead and its text."""
    return Prose(title, [Paragraph(text, lead) for lead, text in paragraphs])


def written(title: str, text: str) -> Prose:
    """A section of someone's own plain text."""
    return Prose(title, [Paragraph(line) for line in text.strip().splitlines()])


def noted(title: str, note: str, ruled: bool = False) -> Prose:
    """A section with someone's note, formatted."""
    return Prose(title, ruled=ruled, note=note_lines(note))


def conditions(sheet: Sheet) -> Table:
    """The table of a sheet's conditions."""
    fields = [Field("Condition", 3, "name"), Field("Effect", 4), Field("Lasts", 2.5)]
    words = EffectWords(str, {})  # A condition on a sheet names no entry, and its numbers go by their keys.
    rows = [TableRow([one.name, ", ".join(words.traits(one)), one.time_left]) for one in sheet.conditions]
    return Table("Conditions", fields, rows, topic="conditions")


def ready_conditions(campaign: Campaign, words: EffectWords) -> Table:
    """The table of a campaign's conditions, for the rules reference."""
    rows = []
    for one in sorted(campaign.offered(ConditionType), key=lambda one: sort_key(one.name)):
        brought = (f"brings {words.name_of(other)}" for other in one.brings)
        ended = (f"ends {words.name_of(other)}" for other in one.ends)
        lasts = one.condition.time_left if one.duration else ""
        rows.append(TableRow([one.name, joined(*words.traits(one), *brought, *ended, lasts, by=", ")]))
    return Table("Conditions", [Field("Condition", 2, "name"), Field("Effect", 7)], rows)


def lookup(heading: str, label: str, values: Iterable[tuple[object, str]]) -> Table:
    """A short table that is read from left to right."""
    keys, cells = zip(*values, strict=True)
    fields = [Field(heading, 2.7, "name"), *(Field(str(key), 1, "number") for key in keys)]
    return Table("", fields, [TableRow([label, *cells])])


def worked(
    campaign: Campaign, key: str, variable: str, values: Iterable[float], show: Callable[[int], str] = plain
) -> list[tuple[object, str]]:
    """A formula's results, which are easier to read at the table than the formula."""
    return [(value, show(campaign.formula(key, **{variable: value}))) for value in values]


def formula(campaign: Campaign, key: str) -> str:
    """A formula with the signs of print."""
    return campaign.text(key).replace("**", "^").replace("*", "×").replace("-", "−")
