"""The Playtest screen, and the party's chance for the fight screen."""
