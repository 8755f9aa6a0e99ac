"""The view-models of the guided steps that make a d100 character."""
