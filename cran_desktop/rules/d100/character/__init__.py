"""A d100 character: the sheet, its numbers, and how it is made and changed."""
