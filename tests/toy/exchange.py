"""Scuffle's part of files and printouts. Even this is optional: `ExchangeSystem()` would do."""

from cran_desktop.exchange.interface.sections import prose
from cran_desktop.exchange.interface.system import ExchangeSystem, PrintLayout


def reference(campaign):
    return [prose("Fighting", ("A blow", f"lands if 1d6 + Brawn is {campaign.number('to_hit')} or more."))]


TOY_EXCHANGE = ExchangeSystem(print_layout=PrintLayout(reference=reference))
