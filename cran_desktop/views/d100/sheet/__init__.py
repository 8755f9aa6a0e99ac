"""The d100 character sheet."""
