"""What printed pages are drawn with, by the print dialog and by a system's own figure."""
