"""The window for a second screen, which the players watch."""
