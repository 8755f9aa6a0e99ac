"""The parts of a character sheet that are the same in every system."""
