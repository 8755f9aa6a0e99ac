"""The d100 system's own tools on the Session screen."""
