"""Documents on pages: their layout, PDF, the printer and the preview."""
