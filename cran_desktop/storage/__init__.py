"""The library: one SQLite file with every campaign and its undo history."""
