"""The d100 system, by David Johansen."""
