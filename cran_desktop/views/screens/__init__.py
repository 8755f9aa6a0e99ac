"""The main window's screens, and the players' window."""
