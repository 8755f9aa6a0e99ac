"""Editors for those fields of a campaign's entries that a plain form cannot edit."""
