"""The d100 system's own widgets."""
