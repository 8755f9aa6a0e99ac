"""What each screen shows and does, with no widget and no rule."""
