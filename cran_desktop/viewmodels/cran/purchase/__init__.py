"""The view-model of the dialog in which skills are bought."""
