"""Where combatants stand, and what that comes to for the rules."""
