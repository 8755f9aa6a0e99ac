"""What files, merges, printouts and spreadsheets need from a rule system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic

from cran_desktop.exchange.interface.combatants import FileCombatant
from cran_desktop.exchange.interface.document import Block, Paragraph, Section
from cran_desktop.exchange.interface.wording import Wording
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import S

if TYPE_CHECKING:
    from cran_desktop.exchange.spreadsheets.list_format import Dialect


@dataclass(frozen=True, kw_only=True)
class PrintLayout(Generic[S]):
    """One system's share of each printout. With no `sheet`, a plain one is made from the key numbers."""

    sheet: Callable[[Campaign, S], list[Block]] | None = None
    # A row of the party summary's table, and a character's paragraphs under it.
    scores: Callable[[Campaign, S], Mapping[str, Sum]] = lambda campaign, sheet: {}
    profile: Callable[[Campaign, S], list[Paragraph]] = lambda campaign, sheet: []
    reference: Callable[[Campaign], list[Section]] = lambda campaign: []


@dataclass(frozen=True, kw_only=True)
class ExchangeSystem(Generic[S]):
    """A rule system's part of this layer. `S` is its kind of sheet. A small system needs none of the fields."""

    wording: type[Wording] = Wording
    print_layout: PrintLayout[S] = PrintLayout()
    spreadsheets: "Callable[[], Dialect] | None" = None  # A function, since the dialect is slow to import.
    combatant: type[FileCombatant] | None = None  # Without one, the system has no encounter files.
    # Raises Refusal for a sheet from a file whose fields are each valid, but do not fit together.
    check_sheet: Callable[[S], None] = lambda sheet: None
    award_keys: tuple[str, ...] = ()  # Of the log's sentences that a recap lists as awards.
    # The keys that format 1 wrote in a sheet, by the key that holds them. A later system has none.
    format1_keys: Mapping[str, str] = field(default_factory=dict)
