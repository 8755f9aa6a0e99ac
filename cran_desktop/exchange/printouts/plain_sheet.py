"""The printed sheet of a system that has no layout of its own."""

from cran_desktop.exchange.interface.document import Block, Stage, Tiles, Track
from cran_desktop.exchange.interface.gear_table import gear_table
from cran_desktop.exchange.interface.sections import conditions, tile
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import S


def plain_sheet(system: RuleSystem[S], campaign: Campaign, sheet: S) -> list[Block]:
    """Key numbers, damage, conditions and gear: what every system can tell of a character."""
    numbers = [tile(one.label, one.total) for one in system.key_numbers(campaign, sheet).values()]
    vitals = system.vitals(campaign, Fighter(sheet))
    return [
        *([Tiles("Numbers", numbers, strong=True)] if numbers else []),
        Track("Damage", vitals.damage, [Stage("Down", vitals.limit)], unit=vitals.unit),
        conditions(sheet),
        gear_table(campaign, system, sheet),
    ]
