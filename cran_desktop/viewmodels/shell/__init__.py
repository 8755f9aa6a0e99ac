"""The main window without its widgets."""
