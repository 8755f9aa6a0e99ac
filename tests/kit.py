"""Giving a sheet things for a test, with no deal and so no line of history."""

from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.systems import system_named
from cran_desktop.viewmodels.draft import new_id, new_stamp


def dealer(campaign):
    return Dealer(campaign, system_named(campaign.info.system).gear, new_stamp)


def with_thing(campaign, sheet, entry_id, item_id="", quantity=1):
    deals = dealer(campaign)
    item = deals.hooks.item_type(id=item_id or new_id(), entry=entry_id, quantity=quantity)
    return deals.added(sheet, item, equip=True)


def with_one_off(campaign, sheet, thing, item_id):
    """The sheet with a new one-off, or with numbers of its own for the item that has that id."""
    deals = dealer(campaign)
    if item := next((one for one in sheet.items if one.id == item_id), None):
        return sheet.with_item(item.with_own(thing))
    return deals.added(sheet, deals.hooks.item_type(id=item_id, own=thing), equip=True)
