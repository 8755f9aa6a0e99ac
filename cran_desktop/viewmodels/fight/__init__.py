"""The Fight screen without its widgets."""
