"""The Campaign screen, where a GM edits the lists, the foes and the house rules."""
