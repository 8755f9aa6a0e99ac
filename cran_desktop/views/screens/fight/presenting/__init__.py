"""The GM's controls over the players' ground: a menu, the fog's bar, and the form for a TV's scale."""
