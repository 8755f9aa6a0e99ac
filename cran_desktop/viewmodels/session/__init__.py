"""The game evening around the fights."""
