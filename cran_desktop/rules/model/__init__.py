"""What is stored: campaigns, their entries and settings, sheets and the log."""
