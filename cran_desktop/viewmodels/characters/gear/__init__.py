"""Gear and money on any sheet: the list, the shop, deals, and the party's stash."""
