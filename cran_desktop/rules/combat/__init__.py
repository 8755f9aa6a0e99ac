"""A fight in any system: who is in it, whose turn it is, and what the players may see."""
