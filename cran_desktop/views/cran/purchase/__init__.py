"""The dialog in which skills are bought."""
