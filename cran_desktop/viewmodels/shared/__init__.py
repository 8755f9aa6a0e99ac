"""View-models that several screens use."""
