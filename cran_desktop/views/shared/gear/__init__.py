"""Gear and money on any sheet: the list, the shop and the forms for deals."""
