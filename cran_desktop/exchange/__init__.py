"""Files that come from or go to other people and programs."""
