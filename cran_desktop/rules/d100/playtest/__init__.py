"""What the Playtest screen needs to know about d100."""
