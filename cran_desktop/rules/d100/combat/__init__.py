"""A d100 fight: turns, attacks and wounds."""
