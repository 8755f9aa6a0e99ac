"""The four documents: a character's sheet, a blank one, the party summary and the rules reference."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cran_desktop.exchange.interface.document import (
    Block,
    Columns,
    Document,
    Field,
    Paragraph,
    Prose,
    Table,
    TableRow,
)
from cran_desktop.exchange.interface.gear_table import gear_table
from cran_desktop.exchange.interface.sections import credit_of, formula, joined, noted, written
from cran_desktop.exchange.interface.system import PrintLayout
from cran_desktop.exchange.printouts.blank import emptied
from cran_desktop.exchange.printouts.plain_sheet import plain_sheet
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.redaction import redacted
from cran_desktop.rules.model.secrets import known_to, public_entries
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS

LONGEST_SUBTITLE = 330


def _system(campaign: Campaign) -> RuleSystem[Any]:
    return SYSTEMS[campaign.info.system]


def _layout(campaign: Campaign) -> PrintLayout[Any]:
    return exchange_of(campaign.info.system).print_layout


def _public(campaign: Campaign) -> Campaign:
    return replace(campaign, entries={one.id: one for one in public_entries(campaign)})


def character_sheet(
    campaign: Campaign, sheet: Sheet, portrait: Portrait | None = None, *, for_players: bool = False
) -> Document:
    """A character's printed sheet. A party member's or a companion's shows only what their player may know.

    A foe's is for the GM and holds nothing back, unless it is `for_players`.
    """
    system = _system(campaign)
    in_party = sheet.role == "party"
    if sheet.is_players or for_players:
        sheet = redacted(sheet, campaign)
        campaign = replace(campaign, entries=known_to(sheet, campaign))
    state = system.vitals(campaign, Fighter(sheet)).state
    role = {"party": "", "companion": "companion"}.get(sheet.role, "foe")
    kicker = joined(
        campaign.info.name,
        "object" if sheet.is_object else role,
        sheet.threat,
        sheet.player and f"played by {sheet.player}",
        "still being created" if in_party and not sheet.finished else "",
        "" if state == "active" else state,
    )
    lay_out = _layout(campaign).sheet or partial(plain_sheet, system)
    is_short = len(sheet.description) <= LONGEST_SUBTITLE
    blocks = [
        *lay_out(campaign, sheet),
        *([gear_table(campaign, system, sheet)] if sheet.is_object and sheet.items else []),
        written("Description", "" if is_short else sheet.description),
        noted("Notes", sheet.notes, ruled=True),
    ]
    return Document(
        title=sheet.name,
        kicker=kicker,
        subtitle=sheet.description if is_short else "",
        framed=True,
        portrait=portrait,
        blocks=blocks,
        brand=system.title,
        credit=credit_of(system),
    )


def blank_sheet(campaign: Campaign) -> Document:
    """A sheet to fill in by pencil."""
    nobody = _system(campaign).sheet_type(id="blank", name="Nobody", finished=True)
    sheet = character_sheet(campaign, nobody)
    return replace(sheet, title="", blocks=[emptied(block) for block in sheet.blocks])


def _comparison(title: str, party: Sequence[Sheet], numbers: Sequence[Mapping[str, Sum]]) -> Table:
    fields = [Field("Name", 2.2, "name"), *(Field(name, 1, "number") for name in numbers[0])]
    rows = [
        TableRow([sheet.name, *(plain(number.value) for number in own.values())])
        for sheet, own in zip(party, numbers, strict=True)
        if own
    ]
    return Table(title, fields, rows)


def _profile(campaign: Campaign, sheet: Sheet) -> Prose:
    system = _system(campaign)
    vitals = system.vitals(campaign, Fighter(sheet))
    lasting = (f"{one.name} ({one.time_left})" for one in sheet.conditions)
    paragraphs = [
        *_layout(campaign).profile(campaign, sheet),
        Paragraph(f"{vitals.health}, {vitals.word}" if vitals.damage else "", "Health"),
        Paragraph(joined(*lasting, by=", "), "Conditions"),
    ]
    title = f"{sheet.name} ({sheet.player})" if sheet.player else sheet.name
    return Prose(title, [replace(one, lead=f"{one.lead}:") for one in paragraphs if one.text])


def party_summary(campaign: Campaign, party: Sequence[Sheet]) -> Document:
    """The party on one page. It is for the GM, so nothing is held back. The party must not be empty."""
    system = _system(campaign)
    order = sorted(party, key=lambda sheet: system.turn_rank(campaign, sheet), reverse=True)
    by_label = [
        {one.label: one.total for one in system.key_numbers(campaign, sheet).values()} for sheet in order
    ]
    numbers = _comparison("Key numbers", order, by_label)
    blocks: list[Block] = [
        replace(numbers, aside="in the order of a fight"),
        _comparison("Scores", order, [_layout(campaign).scores(campaign, one) for one in order]),
        Columns([_profile(campaign, one) for one in order]),
        Prose("Notes", ruled=True),
    ]
    return Document(
        title="The party",
        kicker=joined(campaign.info.name, f"evening {campaign.info.evening}", "for the GM"),
        blocks=blocks,
        brand=system.title,
        credit=credit_of(system),
        one_page=True,
    )


def _value(campaign: Campaign, key: str) -> str:
    setting = campaign.settings[key]
    if setting.form == "table":
        return joined(*(f"{row}: {plain(number)}" for row, number in campaign.table(key).items()), by=", ")
    if setting.form == "option":
        return setting.choices[campaign.text(key)]
    return campaign.text(key) if setting.form == "text" else formula(campaign, key)


def rules_reference(campaign: Campaign) -> Document:
    """The rules on one page. It is for the whole table, so nothing secret is in it."""
    system = _system(campaign)
    public = _public(campaign)
    house = [
        Paragraph(_value(campaign, key), f"{setting.label}:")
        for key, setting in campaign.settings.items()
        if campaign.origin(key) == "house"
    ]
    return Document(
        title="Rules at a glance",
        kicker=campaign.info.name,
        subtitle=f"{system.title} is by {system.author}. This is a summary, with this campaign's values.",
        blocks=[Columns([*_layout(campaign).reference(public), Prose("House rules", house)])],
        brand=system.title,
        credit=credit_of(system),
        one_page=True,
    )
