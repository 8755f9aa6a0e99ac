"""What the Playtest screen shows and does."""
