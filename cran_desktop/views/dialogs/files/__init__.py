"""Opening and exporting files in the window."""
