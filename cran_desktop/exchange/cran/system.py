"""The entry point to all that CRAN adds to files, merges and printouts."""

from cran_desktop.exchange.cran import rules_printout, sheet_printout
from cran_desktop.exchange.cran.combatants import CranCombatant
from cran_desktop.exchange.cran.merge import CranWording
from cran_desktop.exchange.interface.inventory import check_items
from cran_desktop.exchange.interface.system import ExchangeSystem, PrintLayout
from cran_desktop.rules.cran.character.sheet import Character

EXCHANGE = ExchangeSystem[Character](
    wording=CranWording,
    print_layout=PrintLayout(
        sheet=sheet_printout.sheet,
        scores=sheet_printout.scores,
        profile=sheet_printout.profile,
        reference=rules_printout.reference,
    ),
    combatant=CranCombatant,
    check_sheet=lambda sheet: check_items(sheet.name, sheet.items),
)
