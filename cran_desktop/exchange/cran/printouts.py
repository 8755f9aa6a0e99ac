"""How CRAN is laid out on paper."""

from cran_desktop.exchange.cran import rules_printout, sheet_printout
from cran_desktop.exchange.printouts.sections import PrintLayout

PRINT_LAYOUT = PrintLayout(
    sheet_printout.sheet, sheet_printout.scores, sheet_printout.profile, rules_printout.reference
)
