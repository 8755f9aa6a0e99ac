"""What the sheet and the purchase dialog call each kind of skill."""

SKILL_TYPES = {"style": "combat", "college": "spells", "skill": "other"}
