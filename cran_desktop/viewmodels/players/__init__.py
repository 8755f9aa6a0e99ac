"""The players' window without its widgets."""
