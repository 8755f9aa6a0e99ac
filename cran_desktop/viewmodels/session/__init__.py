"""The Session screen's view-models: the game evening around the fights. A system's own tools are in its folder."""
