"""A part of the log without its widgets, for the Fight and Session screens."""
