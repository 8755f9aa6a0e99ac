"""The Campaign screen: its parts, its lists and house rules, and the import of spreadsheets."""
