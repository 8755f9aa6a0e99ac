"""The entry point to all that CRAN adds to files, merges, printouts and spreadsheets."""

from typing import TYPE_CHECKING

from cran_desktop.exchange.cran import rules_printout, sheet_printout
from cran_desktop.exchange.cran.combatants import CranCombatant
from cran_desktop.exchange.cran.merge import CranWording
from cran_desktop.exchange.interface import format1
from cran_desktop.exchange.interface.inventory import check_items
from cran_desktop.exchange.interface.system import ExchangeSystem, PrintLayout
from cran_desktop.rules.cran.character.sheet import Character

if TYPE_CHECKING:
    from cran_desktop.exchange.spreadsheets.list_format import Dialect

_FORMAT1_KEYS = {
    **format1.ROWS,
    "character": f"{format1.SHEET} attributes prices abilities skills spell_book style level dr main_hand items "
    "overrides wounds",
    "attributes": "ST AG IQ HT END WIL CHA PER",
    "items": "id entry own quantity place shattered turns_to_load",
    "own": f"{format1.ENTRY} weight price damage min_st max_damage hp speed max_range thrown two_handed adds_st "
    "load_turns ammunition damage_type natural pr dr covers bundle",
    "wounds": "general injuries fainted dead",
    "injuries": "location damage permanent",
}


def _spreadsheets() -> "Dialect":
    from cran_desktop.exchange.cran.spreadsheets import DIALECT

    return DIALECT


EXCHANGE = ExchangeSystem[Character](
    wording=CranWording,
    print_layout=PrintLayout(
        sheet=sheet_printout.sheet,
        scores=sheet_printout.scores,
        profile=sheet_printout.profile,
        reference=rules_printout.reference,
    ),
    spreadsheets=_spreadsheets,
    combatant=CranCombatant,
    check_sheet=lambda sheet: check_items(sheet.name, sheet.items),
    award_keys=("cran.award",),
    format1_keys=_FORMAT1_KEYS,
)
