"""The entry point to all that d100 adds to files, merges and printouts."""

from cran_desktop.exchange.d100 import rules_printout, sheet_printout
from cran_desktop.exchange.d100.combatants import D100Combatant
from cran_desktop.exchange.d100.merge import D100Wording
from cran_desktop.exchange.interface.inventory import check_items
from cran_desktop.exchange.interface.system import ExchangeSystem, PrintLayout
from cran_desktop.rules.d100.character.sheet import Character

EXCHANGE = ExchangeSystem[Character](
    wording=D100Wording,
    print_layout=PrintLayout(
        sheet=sheet_printout.sheet,
        scores=sheet_printout.scores,
        profile=sheet_printout.profile,
        reference=rules_printout.reference,
    ),
    combatant=D100Combatant,
    check_sheet=lambda sheet: check_items(sheet.name, sheet.items),
)
