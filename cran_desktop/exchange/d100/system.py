"""The entry point to all that d100 adds to files, merges, printouts and spreadsheets."""

from typing import TYPE_CHECKING

from cran_desktop.exchange.d100 import rules_printout, sheet_printout
from cran_desktop.exchange.d100.combatants import D100Combatant
from cran_desktop.exchange.d100.merge import D100Wording
from cran_desktop.exchange.interface import format1
from cran_desktop.exchange.interface.inventory import check_items
from cran_desktop.exchange.interface.system import ExchangeSystem, PrintLayout
from cran_desktop.rules.d100.character.sheet import Character

if TYPE_CHECKING:
    from cran_desktop.exchange.spreadsheets.list_format import Dialect

_FORMAT1_KEYS = {
    **format1.ROWS,
    "character": f"{format1.SHEET} rolls points edits culture language culture_specialities terms years_since "
    "practice items damage dead armour_lost scores attack defence armour structure speed",
    "terms": "career specialities",
    "practice": "skill speciality points edit hours used",
    "items": "id entry own quantity ready armour_lost",
    "own": f"{format1.ENTRY} weight price skill to_hit damage max_range natural armour",
}


def _spreadsheets() -> "Dialect":
    from cran_desktop.exchange.d100.spreadsheets import DIALECT

    return DIALECT


EXCHANGE = ExchangeSystem[Character](
    wording=D100Wording,
    print_layout=PrintLayout(
        sheet=sheet_printout.sheet,
        scores=sheet_printout.scores,
        profile=sheet_printout.profile,
        reference=rules_printout.reference,
    ),
    spreadsheets=_spreadsheets,
    combatant=D100Combatant,
    check_sheet=lambda sheet: check_items(sheet.name, sheet.items),
    award_keys=("d100.experience", "d100.aged"),
    format1_keys=_FORMAT1_KEYS,
)
