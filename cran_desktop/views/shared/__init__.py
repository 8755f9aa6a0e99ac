"""Widgets that several screens or systems use."""
