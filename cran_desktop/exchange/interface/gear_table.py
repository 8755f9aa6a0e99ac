"""The printed list of a sheet's gear, in any system."""

from cran_desktop.exchange.interface.document import Field, Table, TableRow
from cran_desktop.exchange.interface.sections import GAP
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.gear import packing, stacks
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import thing_of
from cran_desktop.rules.model.sheet import S

FIELDS = (Field("Item", 5.4, "name"), Field("Where", 3.2, role="remark"), Field("kg", 1.5, "number"))


def gear_table(campaign: Campaign, system: RuleSystem[S], sheet: S, blank: int = 16) -> Table:
    """The gear, with the load and the money beside its title.

    A container is followed by its contents, which each name it, since a column may end between them.
    """
    hooks = system.gear
    aside = f"money: {plain(sheet.money)}"
    rows = []
    if hooks:
        aside = f"{hooks.load(campaign, sheet)} · {aside}"
        for item, depth in packing.in_order(campaign, hooks, sheet):
            thing = thing_of(campaign, item)
            if thing is None or thing.is_part_of_body:
                continue
            where = hooks.place_name(campaign, item) if packing.can_hold_and_wear(sheet) else ""
            if depth:
                where = f"in {stacks.named(campaign, stacks.item_of(sheet, item.inside)).name}"
            cells = [stacks.title(campaign, item), where, plain(round(thing.weight * item.quantity, 1))]
            rows.append(TableRow(cells, hooks.flaw(item) or packing.notes(campaign, system, sheet, item)))
    spare = 2 if sheet.role == "party" else 0
    return Table(
        "Gear", FIELDS, rows, aside, f"money: {GAP * 3}", across=2, spare=spare, blank=blank, topic="gear"
    )
