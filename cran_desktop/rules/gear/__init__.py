"""Gear and money in any system: containers, stacks, deals and loot."""
